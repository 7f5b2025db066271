// The other built-in lessons are in slow/lesson-sweep.test.js.
import { createPageTest } from "./support/harness.js";
import { LESSONS, registerLessonTest, SMOKE_TEST_LESSON_ID } from "./support/lesson-runner.js";

const lesson = LESSONS.find(({ id }) => id === SMOKE_TEST_LESSON_ID);
registerLessonTest(createPageTest(), lesson);
