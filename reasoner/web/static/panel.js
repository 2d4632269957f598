// A place for a result: it shows work under way, failures, and only ever the latest request's reply.

import { failure, fill, h, hint } from "./dom.js";
import { light } from "./sources.js";

export class Panel {
  #element;
  #work = null;
  #controller = null;
  #isStale = false;
  #citations = [];

  /** `work` takes an abort signal, and gives `{content, citations}`. Without it, the panel waits for `run`. */
  constructor(id, work = null) {
    this.section = document.getElementById(id);
    this.#element = this.section.querySelector(".result");
    this.#work = work;
    this.#isStale = work !== null;
  }

  /** Work is put off until the panel is in view. */
  invalidate() {
    this.#controller?.abort();
    this.#isStale = this.#work !== null;
    this.#citations = [];
  }

  reveal() {
    light(this.#citations);
    if (this.#isStale) this.run(this.#work);
  }

  async run(work) {
    this.#controller?.abort(); // hanging up also stops the server's worker
    const controller = (this.#controller = new AbortController());
    [this.#work, this.#isStale] = [work, false];
    const hadFocus = this.#element.contains(document.activeElement);
    const stop = () => {
      controller.abort();
      this.#show({ content: hint(["Stopped. ", h("button.link", { onclick: () => this.run(work) }, "Run again")]) });
    };
    this.#element.setAttribute("aria-busy", "true");
    this.#element.querySelector(".working")?.remove();
    this.#element.prepend(h("p.working", {}, "Working… ", h("button.link", { onclick: stop }, "Stop")));
    const result = await work(controller.signal).catch((error) => ({ content: failure(error) }));
    if (controller.signal.aborted) return;
    this.#show(result);
    if (hadFocus && document.activeElement === document.body) {
      this.#element.tabIndex = -1;
      this.#element.focus({ preventScroll: true });
    }
  }

  #show({ content, citations = [] }) {
    fill(this.#element, content).removeAttribute("aria-busy");
    this.#citations = citations;
    if (!this.section.hidden) light(citations);
  }
}
