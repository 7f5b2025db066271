import { createPageTest } from "../support/harness.js";
import { LESSONS, registerLessonTest, SMOKE_TEST_LESSON_ID } from "../support/lesson-runner.js";

const pageTest = createPageTest();

for (const lesson of LESSONS) {
  if (lesson.id !== SMOKE_TEST_LESSON_ID) registerLessonTest(pageTest, lesson);
}
