// A question before something that cannot be undone.

import { byId, element, openDialog, setText } from "../../lib/dom.js";

/** `answers` is a list of labels, each with what to do. */
export function askFirst(title, detail, answers) {
  const dialog = byId("question-dialog", HTMLDialogElement);
  const button = ([label, run]) =>
    element("button", { class: "primary", onclick: () => [dialog.close(), run()] }, label);
  setText(byId("question-title"), title);
  setText(byId("question-detail"), detail);
  byId("question-answers").replaceChildren(...answers.map(button));
  openDialog(dialog);
}
