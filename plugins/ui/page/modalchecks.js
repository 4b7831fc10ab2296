// What an open modal must do.

const corners = () => [1, innerHeight - 20].flatMap((y) => [1, innerWidth - 20].map((x) => ({ x, y, hit: document.elementFromPoint(x, y) })));

// shielded reports whether a backdrop keeps the pointer from the page. A skip link or a toast may float above it.
function shielded(dialog, outside) {
  const floats = (element) => [...upwards(element)].some((above) => above === dialog || pinned(above));
  return corners().filter(({ hit }) => floats(hit)).length >= 3 && outside.every((element) => floats(element) || !hittable(element));
}

// closesFromOutside reports whether a click beside a dialog closes it, as it does a date picker that has no backdrop.
async function closesFromOutside(dialog, opener) {
  await activate(opener);
  if (!await until(() => showing(dialog), 1500)) return false;
  const bare = corners().find(({ hit }) => hit && !within(hit, dialog) && !under(hit, TARGETS) && getComputedStyle(hit).cursor !== "pointer");
  if (bare) await browser.click(bare.x, bare.y);
  const closed = await until(() => !showing(dialog), 1000);
  if (!closed) await dismiss(dialog);
  return closed;
}

// dismiss reports whether Escape closes a dialog, and it stays so.
async function dismiss(dialog) {
  (focusable(dialog)[0] ?? dialog).focus();
  await browser.press("Escape");
  await painted();
  return await until(() => !showing(dialog), 1000) && !await until(() => showing(dialog), 500);
}

const verdict = (holds) => holds ? "passed" : "failed";

// checkModal leaves the modal closed, if it can.
async function checkModal(dialog, opener) {
  const native = dialog.matches(":modal");
  const inside = () => within(focused(), dialog) || within(viewOf(focused()).frameElement, dialog);
  // Tab may go to the browser's own controls, as it does from a native modal, if it comes back to the dialog.
  const stays = async (from, key) => {
    from?.focus();
    await browser.press(key);
    if (await until(() => inside() || focused() === document.body, 200) && (native || inside())) return true;
    if (focused() === document.body) await browser.press(key);
    return until(inside, 200);
  };
  const outside = native ? [] : focusable().filter((element) => !within(element, dialog) && !under(element, "[inert], [aria-hidden=true]"));
  const behindBackdrop = shielded(dialog, outside);
  const contained = await stays(focusable(dialog).at(-1), "Tab") && await stays(focusable(dialog)[0], "Shift+Tab");
  const checks = { backgroundInert: verdict(outside.length === 0 || behindBackdrop && contained), tabContainment: verdict(contained) };

  const closed = await dismiss(dialog);
  checks.escapeDismissal = verdict(closed);
  opener ??= !native && declaredOpener(dialog);
  if (closed && opener) checks.focusReturn = verdict(await until(() => focused() === opener, 500));
  else checks.focusReturn = closed && native ? "passed" : "not_verified"; // the browser returns it
  if (checks.backgroundInert === "failed" && contained && closed && opener) checks.backgroundInert = verdict(await closesFromOutside(dialog, opener));
  if (!closed && native) dialog.close(); // so that the next can be tried
  return checks;
}
