// The top of the sidebar: the logo, Help, the Lessons menu, and the Present and Export buttons.
import { html } from "lit-html";
import { formatLessonLink } from "../../model/lesson-link.js";
import { openExportDialog } from "../export/dialog.js";
import { openHelpDialog } from "../help/dialog.js";

/** @typedef {import("../../model/lesson.js").Lesson} Lesson */

const renderLogo = () => html`<h1>
  <svg viewBox="0 0 24 24" aria-hidden="true">
    <g transform="rotate(-35 12 12)"><ellipse cx="12" cy="12" rx="11" ry="6"></ellipse><path d="M12 7.5V12h9"></path></g>
  </svg>
  Eigenlens
</h1>`;

/** @param {Event} event */
function hideMenuOnItemClick({ target, currentTarget }) {
  if (target instanceof Element && target.closest("a, button"))
    /** @type {HTMLElement} */ (currentTarget).hidePopover();
}

/** An anchor, so that the user can copy its address. @param {Lesson} lesson */
const renderBuiltInLessonItem = (lesson) =>
  html`<li><a href=${formatLessonLink({ lesson, stepIndex: 0 })}>${lesson.title}</a></li>`;

/** @param {import("../../store/index.js").Store} store */
function renderLessonMenu({ lessons, lessonEditor }) {
  /** @param {Lesson} lesson */
  const openUserLesson = (lesson) =>
    lesson.steps.length > 0 ? lessons.goToStep(lesson, 0) : lessonEditor.open(lesson);
  const userLessonButtons = lessons.userLessons.value.map(
    (lesson) => html`<button @click=${() => openUserLesson(lesson)}>${lesson.title || "Untitled"}</button>`,
  );
  return html`<nav id="lessons" popover aria-label="Lessons" @click=${hideMenuOnItemClick}>
    <ol>${lessons.builtIn.map(renderBuiltInLessonItem)}</ol>
    ${userLessonButtons}
    <button class="new" @click=${() => lessonEditor.open()}>Make your own…</button>
  </nav>`;
}

/** @param {import("../context.js").UiContext} context */
export function renderToolbar(context) {
  const { presentation } = context.store;
  const isPresenting = presentation.isActive.value;
  return html`<header>${renderLogo()}<button class="link help" @click=${openHelpDialog}>Help</button></header><div class="toolbar">
    <button class="button quiet" popovertarget="lessons">Lessons</button>${renderLessonMenu(context.store)}
    <button class="button quiet" title="Full screen and large type; Escape leaves it" @click=${() => presentation.setActive(!isPresenting)}>${isPresenting ? "Stop presenting" : "Present"}</button>
    <button class="button quiet" ?hidden=${isPresenting} @click=${() => openExportDialog(context)}>Export</button>
  </div>`;
}
