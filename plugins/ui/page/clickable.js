// Finds what answers the pointer and is no control. A listener may serve something else, so none of this blocks.

// The keyboard reaches these through the widget that holds them.
const WIDGET_PARTS = ["option", "gridcell", "row", "treeitem", "tab", "radio", "menuitem", "menuitemcheckbox", "menuitemradio"]
  .map((role) => `[role~=${role}]`).join(", ");

async function noteClickables(audit) {
  const { nodes, clipped } = await browser.clickable();
  if (clipped) audit.unchecked.add("pointer-only", "Only the first 1,000 clickable elements were examined");
  const points = (element) => element && getComputedStyle(element).cursor === "pointer";
  const pointing = all("body *, :host *").filter((element) => points(element) && !points([...upwards(element)][1]));
  for (const element of new Set([...nodes.filter(isElement), ...pointing])) {
    if (!seen(element) || element.matches("html, body, dialog, [aria-modal], video, audio") || all(CONTROLS, element.shadowRoot ?? element).length > 0) continue;
    if (under(element, `${NATIVE_CONTROLS}, ${WIDGET_PARTS}, label, [inert], [role=button][tabindex], [role=link][tabindex]`)) continue;
    const { width, height } = boxOf(element);
    if (element.matches(CONTROLS) || width >= innerWidth * 0.9 && height >= innerHeight * 0.9) continue; // or a backdrop
    const size = Math.min(width, height) < options.touchTarget ? `, and is under ${options.touchTarget} px` : "";
    audit.review.add("pointer-only", `It seems clickable, but the keyboard cannot reach it${size}`, regionOf(element));
  }
}
