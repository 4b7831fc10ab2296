// What an open modal must do.

// grid returns what lies at some shares of the viewport's width and height.
const grid = (...shares) => shares.flatMap((down) => shares.map((across) => {
  const [x, y] = [across * innerWidth, down * innerHeight];
  return { x, y, hit: document.elementFromPoint(x, y) };
}));

// shielded reports whether a backdrop keeps the pointer from the page. A skip link or a toast may float above it.
function shielded(dialog, outside) {
  const floats = (element) => [...upwards(element)].some((above) => above === dialog || pinned(above));
  return grid(0.01, 0.95).filter(({ hit }) => floats(hit)).length >= 3 && outside.every((element) => floats(element) || !hittable(element));
}

// closesFromOutside reports whether a click beside a dialog closes it, as it does a date picker that has no backdrop.
async function closesFromOutside(dialog, opener) {
  await activate(opener);
  if (!await until(() => showing(dialog), 1500)) return false;
  const bare = grid(0.05, 0.3, 0.6, 0.9).filter(({ hit }) => hit && !within(hit, dialog) && !under(hit, `${TARGETS}, ${FRAMES}, label`))
    .filter(({ hit }) => getComputedStyle(hit).cursor !== "pointer");
  const point = bare.find(({ hit }) => within(hit, document.body)) ?? bare[0];
  if (point) await browser.click(point.x, point.y);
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

// The focus may rightly go to another control, such as the field that the dialog was about. A person must say.
async function focusReturn(opener) {
  if (await until(() => focused() === opener, 500)) return "passed";
  return focused()?.matches(CONTROLS) && seen(focused()) ? "not_verified" : "failed";
}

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
  if (closed && opener) checks.focusReturn = await focusReturn(opener);
  else checks.focusReturn = closed && native ? "passed" : "not_verified"; // the browser returns it
  if (checks.backgroundInert === "failed" && contained && closed && opener) checks.backgroundInert = verdict(await closesFromOutside(dialog, opener));
  if (!closed && native) dialog.close(); // so that the next can be tried
  return checks;
}
