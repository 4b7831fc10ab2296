// Modals are tried with real clicks and keys, after the screenshot.

const MODALS = "[aria-modal=true], dialog:modal";
// Some libraries say that a dialog is modal only once it is open.
const DIALOGS = "[aria-modal=true], dialog:not([popover]), [role=dialog], [role=alertdialog], .modal[tabindex]";

const isNative = (dialog) => dialog instanceof HTMLDialogElement;
const focusable = (root) => all(CONTROLS, root).filter((element) => visible(element) && !element.matches(":disabled, [tabindex='-1']"));
// A closed dialog may be transparent or pushed off the screen, and an open one may hold only what is positioned.
const showing = (dialog) => dialog.matches(":modal") ||
  !under(dialog, "[inert]") && [dialog, ...dialog.children].some((part) => seen(part) && (inViewport(part) || ![...upwards(part)].some(pinned) && !forKeyboardOnly(part)));

class Modals {
  #audit;
  #surfaces = new Map(); // by dialog; null for one that needs no trial

  constructor(audit) {
    this.#audit = audit;
  }

  toJSON() {
    return [...this.#surfaces.values()].filter(Boolean);
  }

  #hidden() {
    return all(DIALOGS).filter((dialog) => !this.#surfaces.has(dialog) && !showing(dialog));
  }

  #record(dialog, status, reason, checks = {}, opener = undefined) {
    const dialogId = attribute(dialog, "id") ?? "";
    this.#surfaces.set(dialog, { dialogId, dialogKey: dialogId || selectorOf(dialog), status, reason, checks, openedByDeterministicTrigger: Boolean(opener) });
  }

  // tryShowing tries those that the page opened by itself, starting with the one that has the focus.
  async tryShowing() {
    for (let open; (open = all(MODALS).filter((dialog) => showing(dialog) && !this.#surfaces.has(dialog))).length > 0 && this.#surfaces.size < MAX_LISTED;) {
      await this.#examine(open.findLast((dialog) => within(focused(), dialog)) ?? open.at(-1), {});
    }
  }

  async tryHidden() {
    const used = new Set();
    const blocked = () => all(MODALS).some(showing);
    for (const dialog of this.#hidden()) {
      const opener = declaredOpener(dialog);
      if (!opener || blocked()) continue;
      used.add(opener);
      const modal = dialog.matches("[aria-modal=true], dialog");
      await activate(opener);
      if (await until(() => showing(dialog), 1500)) await this.#examine(dialog, { opener });
      else if (modal) this.#record(dialog, "failed", "its trigger did not open it");
    }
    await this.#guess(used, blocked);
    for (const dialog of this.#hidden()) {
      if (isNative(dialog) && !blocked()) {
        dialog.showModal();
        if (visible(dialog)) await this.#examine(dialog, { forced: true });
        dialog.close(); // this state or viewport may have no use for it
      } else if (!dialog.parentElement?.closest(DIALOGS) || dialog.matches(MODALS)) {
        this.#record(dialog, "not_verified", blocked() ? "another modal stayed open" : "no control was found to open it; give that one its id in aria-controls");
      }
    }
  }

  async #guess(used, blocked) {
    const deadline = performance.now() + options.stepMs;
    const open = () => all(DIALOGS).filter(showing);
    let tries = 0;
    for (const { element: opener, rank } of likelyOpeners(this.#hidden())) {
      if (used.has(opener) || !visible(opener) || rank < 3 && likelihood(opener, this.#hidden()) === 0) continue;
      if (blocked() || ++tries > MAX_GUESSES || performance.now() > deadline) {
        if (rank === 3) this.#audit.unchecked.add("modal", "It seems to open a dialog, and was not tried", regionOf(opener, false));
        continue;
      }
      const before = open();
      const opened = () => open().findLast((dialog) => !before.includes(dialog));
      await activate(opener);
      if (await until(opened, rank === 3 ? 1500 : 400)) {
        await animated(() => true);
        if (opened()) await this.#examine(opened(), { opener });
      } else {
        if (rank === 3) this.#audit.unchecked.add("modal", "It seems to open a dialog, but none was seen", regionOf(opener, false));
        await browser.press("Escape"); // it may have opened a menu
      }
    }
  }

  async #examine(dialog, { opener, forced }) {
    await animated(({ target }) => within(target, dialog) || within(dialog, target));
    const inside = () => within(focused(), dialog);
    const entered = await until(inside, 1000);
    if (opener || forced) await this.#audit.add(dialog);
    if (!dialog.matches(MODALS)) {
      this.#surfaces.set(dialog, null);
      await browser.press("Escape");
      if (isNative(dialog)) dialog.close();
      else this.#audit.unchecked.add("modal", "It does not say aria-modal, so it was not tried as a modal", regionOf(dialog, false));
      await until(() => !showing(dialog), 500);
      return;
    }
    const checks = { initialFocus: verdict(entered), ...await checkModal(dialog, opener) };
    const those = (result) => Object.keys(checks).filter((name) => checks[name] === result).join(", ");
    if (this.#surfaces.get(dialog)?.status === "failed") return; // by another of its openers
    if (those("failed")) {
      const how = forced ? " when it was opened with showModal(), as no control was found to open it" : "";
      this.#record(dialog, "failed", `${those("failed")} failed${how}`, checks, opener);
    } else if (those("not_verified")) {
      const reason = opener ? "the focus returns to another control than its opener" : "it was open already, so where the focus should return is not known";
      this.#record(dialog, "not_verified", reason, checks, opener);
    } else {
      this.#record(dialog, "verified", "", checks, opener);
    }
  }
}
