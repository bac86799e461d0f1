// Taps wait here until the site has answered for them. They outlive a reload, and go in order.

// A tap can still be waiting on a phone when the site is upgraded.
const FORMAT = 1;

export class Queue {
  #name;
  #fallback = [];

  constructor(name) {
    this.#name = `taps:${name}`;
  }

  get taps() {
    try {
      return JSON.parse(localStorage.getItem(this.#name)) ?? this.#fallback;
    } catch {
      return this.#fallback;
    }
  }

  set taps(taps) {
    this.#fallback = [];
    try {
      if (taps.length) localStorage.setItem(this.#name, JSON.stringify(taps));
      else localStorage.removeItem(this.#name);
    } catch {
      // Storage can be switched off or full. The taps then last as long as the page.
      this.#fallback = taps;
    }
  }

  // The key makes a tap count once, however often it is sent. randomUUID would need HTTPS.
  add(url, fields, label) {
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    this.taps = [...this.taps, { format: FORMAT, key, url, fields, label }];
    return key;
  }

  remove(key) {
    this.taps = this.taps.filter((tap) => tap.key !== key);
  }
}
