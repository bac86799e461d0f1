// What the tour asks of each page. Each check gives a list of faults, in words.
window.checks = {
  // axe parses the same few colours again for every element that lies under each piece of text.
  rememberColours() {
    const { Color } = axe.commons.color;
    const [parse, known] = [Color.prototype.parseString, new Map()];
    Color.prototype.parseString = function (text) {
      if (!known.has(text)) {
        const { r, g, b, alpha } = parse.call(new Color(), text);
        known.set(text, { r, g, b, alpha });
      }
      return Object.assign(this, known.get(text));
    };
  },

  async inLight(html, width) {
    await this.become(html);
    this.fit(width, "light");
    this.unfold();
    const violations = await this.axe();
    return [[...this.overflow(), ...this.unreachable(), ...this.unmarked()], violations];
  },

  inDark(width) {
    this.fit(width, "dark");
    return this.axe({ runOnly: ["color-contrast", "link-in-text-block"] });
  },

  // The frame's width is the one that its media queries see.
  fit(width, theme) {
    frameElement.width = width;
    frameElement.getBoundingClientRect();
    if (!matchMedia(`(width: ${width}px) and (prefers-color-scheme: ${theme})`).matches) throw new Error(`Not ${theme} at ${width} px`);
  },

  // Becomes a copy of the page. Starting axe afresh in each page would cost more than running it.
  async become(html) {
    const copy = new DOMParser().parseFromString(html, "text/html");
    for (const script of copy.querySelectorAll("script, link[rel=icon]")) script.remove();
    const root = document.documentElement;
    for (const { name } of [...root.attributes]) root.removeAttribute(name);
    for (const { name, value } of copy.documentElement.attributes) root.setAttribute(name, value);
    document.body.replaceChildren();
    // Stylesheets that lead both pages stay, and so do their fonts.
    const sheets = (head) => [...head.querySelectorAll("link[rel=stylesheet]")];
    const [old, fresh] = [sheets(document.head), sheets(copy.head)];
    const differs = old.findIndex((link, index) => !link.isEqualNode(fresh[index] ?? null));
    const kept = old.slice(0, differs < 0 ? old.length : differs);
    for (const each of [...document.head.children]) if (!kept.includes(each)) each.remove();
    for (const link of fresh.slice(0, kept.length)) link.remove();
    const loads = sheets(copy).map((link) => new Promise((onload, onerror) => Object.assign(link, { onload, onerror })));
    document.head.append(...copy.head.children);
    document.body = copy.body;
    await Promise.all(loads);
    scrollTo(0, 0);
  },

  unfold() {
    for (const details of document.querySelectorAll("details")) {
      details.removeAttribute("name");
      details.open = true;
    }
    // The tracker then shows every panel, as it does with no script.
    document.getElementById("tracker")?.classList.remove("tabbed");
  },

  async axe(options) {
    document.body.getBoundingClientRect();
    await document.fonts.ready;
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, selectors: false, ...options });
    return violations.map(({ id, impact, nodes }) => ({
      impact,
      words: `${id} (${nodes.length}): ${nodes[0].html.slice(0, 160)} ${nodes[0].failureSummary.replace(/\s+/g, " ").slice(0, 260)}`,
    }));
  },

  overflow() {
    const { scrollWidth, clientWidth } = document.documentElement;
    return scrollWidth > clientWidth ? [`scrolls sideways: ${scrollWidth} px in ${clientWidth}`] : [];
  },

  // Whatever shows a pointer or is wired to a click must be, or belong to, a stop of the Tab key.
  unreachable() {
    const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex]";
    const isStop = (control) => control && (control.disabled || control.tabIndex >= 0) && control.checkVisibility({ visibilityProperty: true });
    const invites = (element) =>
      element.matches("a[href], button, [hx-get], [hx-post]") || /pointer|grab|move|crosshair/.test(getComputedStyle(element).cursor);
    const isReached = (element) =>
      element.matches("form, [hx-trigger], .visually-hidden[aria-hidden]") || isStop(element.closest(CONTROLS)) || isStop(element.closest("label")?.control);
    return [...document.body.querySelectorAll("*")]
      .filter((element) => invites(element) && element.checkVisibility() && !isReached(element))
      .slice(0, 3)
      .map((element) => `no keyboard reaches ${element.outerHTML.slice(0, 160)}`);
  },

  // One control of each kind takes the focus, and it or something near it must then look different.
  unmarked() {
    const controls = [...document.querySelectorAll("a[href], button, input, select, textarea, summary, [tabindex='0']")];
    const kindOf = (each) => [each.tagName, each.type, each.getAttribute("class"), each.parentElement.getAttribute("class")].join();
    const kinds = new Map(controls.filter((each) => !each.matches(":disabled") && each.checkVisibility()).map((each) => [kindOf(each), each]));
    const isSeen = (each) => each && getComputedStyle(each).opacity !== "0" && each.getBoundingClientRect().width > 2;
    const look = (control) =>
      [control, control.parentElement, control.nextElementSibling, control.firstElementChild, ...(control.labels ?? [])]
        .filter(isSeen)
        .map((each) => getComputedStyle(each))
        .map(({ outlineStyle, boxShadow, stroke, strokeWidth }) => [outlineStyle, boxShadow, stroke, strokeWidth])
        .join();
    return [...kinds.values()]
      .filter((control) => {
        document.activeElement.blur();
        const before = look(control);
        control.focus({ preventScroll: true, focusVisible: true });
        return document.activeElement === control && look(control) === before;
      })
      .map((control) => `focus does not show on ${control.outerHTML.slice(0, 160)}`);
  },
};
