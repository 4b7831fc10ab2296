// Walks the page with real presses of Tab, between two stops of our own at its ends.

// How often Tab may leave the focus on one element, whose parts cannot be seen from here.
const OPAQUE_STOPS = 50;
const FIELD_STOPS = 10; // a date has several

const isOpaque = (element) => element.matches(`${FRAMES}, video, audio`) || element.localName.includes("-") && !element.matches(CONTROLS);

function marker(tabIndex) {
  const stop = Object.assign(document.createElement("span"), { tabIndex });
  stop.style.cssText = "position: fixed; top: 0; left: 0; outline: none";
  return stop;
}

class Walk {
  looks = new Map(); // of each stop, while it had the focus
  trap = [];
  #deadline = performance.now() + options.stepMs;
  #audit;
  #first = marker(1);
  #last = marker(0);
  #entered; // the last element to take the focus, even if it gave it up at once

  constructor(audit) {
    this.#audit = audit;
  }

  async run() {
    const listener = (event) => { this.#entered = event.composedPath()[0]; };
    addEventListener("focus", listener, true);
    document.documentElement.prepend(this.#first);
    document.documentElement.append(this.#last);
    const complete = await this.#cross("Tab", this.#first) && (this.looks.size === 0 || await this.#cross("Shift+Tab", this.#last));
    focused()?.blur();
    this.#first.remove();
    this.#last.remove();
    removeEventListener("focus", listener, true);
    return complete;
  }

  #isOut(element) {
    return element === this.#first || element === this.#last || !element || element === document.body && !this.#entered;
  }

  async #press(key, slowly) {
    this.#entered = undefined;
    await browser.press(key);
    if (slowly) await pause(60); // a script may take the focus back in a moment
    return focused();
  }

  // cross goes from one end of the page to the other, and reports whether it got there.
  async #cross(key, start) {
    start.focus({ preventScroll: true });
    // A circle is gone round once more, slowly, and again after Escape. Only then is it a trap.
    let [path, rounds, repeats, held] = [[], 0, 0, []];
    while (performance.now() < this.#deadline || rounds > 0) {
      let at = await this.#press(key, rounds > 0);
      if (this.#isOut(at)) {
        await pause(60);
        at = focused();
      }
      if (this.#isOut(at)) {
        this.#noteEscape(rounds, held);
        return true;
      }
      if (at === document.body) {
        at = this.#entered ?? at;
        this.looks.set(at, DROPPED);
      } else if (!this.looks.has(at) && !isOpaque(at)) {
        this.looks.set(at, focusedLook(at));
      }
      repeats = at === path.at(-1) ? repeats + 1 : 0;
      if (repeats > 0 && repeats < (isOpaque(at) ? OPAQUE_STOPS : at.matches("input") ? FIELD_STOPS : 0)) continue;
      if (!path.includes(at)) {
        path.push(at);
        if (rounds > 0 && !held.includes(at) && path.length > held.length + 1) { // it has moved on
          this.#noteEscape(rounds, held);
          rounds = 0;
        }
        continue;
      }
      if (repeats > 0 && isOpaque(at)) return this.#stop("Tab did not come out of a frame or widget that cannot be seen into", at);
      held = path.slice(path.indexOf(at));
      if (++rounds === 3) {
        this.trap = held;
        return false;
      }
      if (rounds === 2) await this.#escape();
      path = [];
    }
    return this.#stop(`The walk ran out of time after ${this.looks.size} stops; --timeout-ms allows more`);
  }

  async #escape() {
    await browser.press("Escape");
    await painted();
    await animated(() => true);
    await pause(300);
  }

  // noteEscape lists what let go only after Escape and is still there, as an editor is and a dialog is not.
  #noteEscape(rounds, held) {
    if (rounds === 2 && held.some(seen)) {
      this.#audit.review.add("keyboard-escape", "Tab leaves it only after Escape, which the page must tell its users", regionOf(held[0], false));
    }
  }

  #stop(reason, element) {
    this.#audit.unchecked.add("keyboard", reason, element && regionOf(element, false));
    return false;
  }
}

async function walkKeyboard(audit) {
  if (all(MODALS).some(showing)) {
    audit.unchecked.add("keyboard", "The page was not walked, since a modal stayed open");
    return { complete: false, stops: 0, trap: [] };
  }
  const walk = new Walk(audit);
  const complete = await walk.run();
  scrollTo({ top: 0, left: 0, behavior: "instant" });
  for (const [element, look] of walk.looks) {
    const problem = focusProblem(element, look);
    if (problem) audit.review.add("focus-visible", problem, regionOf(element, seen(element)));
  }
  return { complete, stops: walk.looks.size, trap: walk.trap.slice(0, MAX_REGIONS).map((element) => regionOf(element, seen(element))) };
}
