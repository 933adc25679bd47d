// The Report buttons, beside the chat and on a player's page, and the dialog that asks for a reason.

import { byId, fieldsOf, onSubmit, setShown, setText } from "../../lib/dom.js";
import { currentRoute } from "../../lib/router.js";
import { _, ngettext, pgettext, sentences } from "../../lib/words.js";
import { isBotName } from "../../model/names.js";
import { isTooLong, MAX_REASON, report } from "../../model/reporting.js";
import { otherMark } from "../../model/rules.js";
import { onLogOut } from "../../session/identity.js";
import { connection } from "../../session/session.js";
import { isPlaying, mustLogIn, onChange, state } from "../../session/state.js";
import { requireLogin } from "../common/account.js";
import { openDialog } from "../common/dialogs.js";
import { playerOnShow } from "../people/actions.js";

const dialog = byId("report-dialog", HTMLDialogElement);
const form = byId("report-form", HTMLFormElement);

/** The player being reported. The typed reason is kept until it is sent, since a new game closes the dialog. */
let subject = null;

function setSubject(name) {
  if (name !== subject) form.reset();
  subject = name;
  setText(byId("report-title"), name ? _("Report {name}?", { name }) : "");
  setText(byId("report-error"), "");
}

function askToReport(name) {
  if (mustLogIn()) return requireLogin(_("To report a player, log in"), () => askToReport(name));
  setSubject(name);
  connection.open(); // The server closes idle connections.
  openDialog(dialog, () => subject === name);
}

function opponent() {
  const { game } = state;
  const name = currentRoute().name === "play" && game && game.names[otherMark(game.mark)];
  return name && !isBotName(name) ? name : null;
}

function offerReport(button, nameOnShow) {
  button.onclick = () => askToReport(nameOnShow());
  onChange(() => {
    const name = nameOnShow();
    setShown(button, name);
    button.setAttribute("aria-label", name ? _("Report {name}", { name }) : pgettext("verb", "Report"));
  });
}

offerReport(byId("report-opponent"), opponent);
offerReport(byId("report-player"), () => playerOnShow()?.name);

onSubmit(form, () => {
  const name = subject;
  const reason = fieldsOf(form).reason.value.trim();
  if (isTooLong(reason)) {
    const advice = ngettext(
      "That is too long. Use at most {count} letter, or fewer emoji.",
      "That is too long. Use at most {count} letters, or fewer emoji.",
      MAX_REASON,
    );
    return setText(byId("report-error"), advice);
  }
  report(name, reason, () => subject === name && !dialog.open && setSubject(null));
  dialog.close();
  if (opponent()) scrollTo(0, 0); // Down at the chat, the answer would lie over the board.
});

onChange(() => {
  const kept = state.allowsChat
    ? _("The moderators get your name, your reason and the last 30 lines of chat between you two.")
    : _("The moderators get your name and your reason.");
  setText(byId("report-detail"), sentences(kept, _("The report is kept for 30 days, and the player is not told.")));
  setText(byId("report-warning"), dialog.open && isPlaying() ? _("Your game goes on meanwhile.") : "");
});

onLogOut(() => setSubject(null));
