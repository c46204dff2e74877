// Built from src/ by build.mjs. Do not edit.
"use strict";
(() => {
  // src/surfaces/dashboard/page/api.ts
  var Refusal = class extends Error {
  };
  var transport = () => Promise.reject(new Error("The page has no transport."));
  function useTransport(given) {
    transport = given;
  }
  function get(name, query = {}) {
    const given = Object.entries(query).flatMap(([key, value]) => value === void 0 ? [] : [[key, String(value)]]);
    return transport("GET", name, Object.fromEntries(given));
  }
  function post(name, body) {
    return transport("POST", name, body);
  }

  // src/text/words.ts
  function plural(count, noun, many = `${noun}s`) {
    return `${count} ${count === 1 ? noun : many}`;
  }
  function age(seconds) {
    if (seconds < 60) return `${Math.max(0, Math.floor(seconds))}s`;
    if (seconds < 3600) return `${Math.floor(seconds / 60)}m`;
    return seconds < 172800 ? `${Math.floor(seconds / 3600)}h` : `${Math.floor(seconds / 86400)}d`;
  }

  // src/features/cost/quota-text.ts
  function quotaLine({ runtime, ...window }, now = Date.now()) {
    const left = secondsLeft(window, now);
    const reset = Number.isNaN(left) ? "" : left > 0 ? `, resets in ${age(left)}` : ", and it has been reset since";
    return `${runtime}: ${Math.round(window.usedPercent)}% of the ${lengthOf(window)} limit used as of ${age(secondsOld(window, now))} ago${reset}`;
  }
  function lengthOf({ windowMinutes: minutes }) {
    if (minutes === null) return "plan's";
    const hours = Math.round(minutes / 60);
    if (hours === 7 * 24) return "weekly";
    return hours >= 48 ? `${Math.round(hours / 24)}-day` : hours >= 1 ? `${hours}-hour` : `${minutes}-minute`;
  }
  function secondsLeft({ resetsAt }, now) {
    return (Date.parse(resetsAt ?? "") - now) / 1e3;
  }
  function secondsOld({ asOf }, now) {
    return (now - Date.parse(asOf)) / 1e3;
  }

  // src/features/cost/words.ts
  var LAMPS = { white: "\u25CB young", green: "\u25CF green", amber: "\u25B2 amber", red: "\u25A0 red" };
  function dollars(amount) {
    if (amount > 0 && amount < 5e-4) return "<$0.001";
    return `$${amount.toFixed(amount > 0 && amount < 0.1 ? 3 : 2).replace(/\B(?=(?:\d{3})+\.)/g, ",")}`;
  }
  function tokens(count) {
    if (count >= 99995e4) return `${(count / 1e9).toFixed(2)}B`;
    if (count >= 999500) return `${(count / 1e6).toFixed(1)}M`;
    return count >= 1e3 ? `${Math.round(count / 1e3)}k` : String(Math.round(count));
  }
  function adviceWords(advice, hasEnded) {
    const { restart, reason, droppedTokens, paybackCalls, restartUsd, savingUsd, savingCalls } = advice;
    const verdict2 = restart ? "Start afresh at the next natural break." : "Carry on.";
    const ifResumed = `It has ended. If you go back to this work, ${restart ? "start afresh" : "resume it"}.`;
    const extra = `${tokens(droppedTokens)} tokens that a new session would not need`;
    const price = restartUsd === null ? "" : ` costs about ${dollars(restartUsd)} and`;
    const payback = `A restart${price} pays back in ${plural(paybackCalls ?? 0, "call")}`;
    const span = `over the next ${savingCalls} calls`;
    const saving = savingUsd === null ? "" : ` It would save about ${dollars(savingUsd)} ${span}.`;
    const reasons = {
      "rent-paid": `Every call pays for ${extra}. ${payback}.${saving}`,
      "cache-cold": `The cache has expired, so the next call would pay in full for ${extra}. ${payback}.${saving}`,
      "small-saving": `A restart would save ${savingUsd ? `only ${dollars(savingUsd)}` : savingUsd === 0 ? "nothing" : "little"} ${span}.`,
      "too-early": `Carrying ${extra} has so far cost less than a restart${restartUsd === null ? " would" : `, which is about ${dollars(restartUsd)}`}.`,
      "nothing-to-drop": "A restart would drop nothing."
    };
    return [hasEnded ? ifResumed : verdict2, reasons[reason]];
  }
  function lampMeaning({ u, br, lamp }, { number, calls }) {
    if (br === null) return "too few calls to judge";
    const span = number > 1 ? "since the last compaction" : "so far";
    const place = `${plural(calls, "call")} ${span}, and in the long run a restart about every ${Math.round(calls / u)} costs least`;
    if (lamp === "green") return `${place}. This length is within 10% of that cost`;
    return u < 1 ? place : `${place}. This length costs ${Math.floor(br * 100)}% more`;
  }
  function lampDifference({ restart, reason }, { lamp }, isReminding) {
    const isAlarmed = lamp === "amber" || lamp === "red";
    if (restart && !isAlarmed)
      return reason === "cache-cold" ? "The lamp differs from the verdict because it assumes a warm cache." : "The lamp differs from the verdict because it assumes even growth and no cache misses. The verdict goes by what was really paid.";
    if (restart || !(isAlarmed || isReminding)) return void 0;
    const what = isAlarmed ? "lamp" : "reminder";
    return reason === "small-saving" ? `The ${what} differs from the verdict because it goes by shares of the bill, however few dollars they are.` : `The ${what} differs from the verdict because it looks at the long run, and leaves out the cost of a handoff.`;
  }
  function spentWords({
    total,
    spendUsd,
    pricedUsd,
    subagents,
    isLowerBound
  }) {
    const { usage } = total;
    const hasDollars = total.spendUsd !== null || pricedUsd > 0;
    const sum = hasDollars ? dollars(pricedUsd) : `${tokens(usage.input + usage.output + usage.cacheRead + usage.cacheWrite)} tokens`;
    const paying = subagents.filter((each) => each.usage.calls > 0).length;
    const parts = total.spendUsd === null || spendUsd === null ? `, with ${plural(paying, "subagent")}` : `: ${dollars(spendUsd)} its own and ${dollars(total.spendUsd - spendUsd)} by ${plural(paying, "subagent")}`;
    return [
      `${isLowerBound ? "at least " : ""}${sum}`,
      `${hasDollars ? "at API prices" : "with no price"}${paying > 0 ? parts : ""}`
    ];
  }
  function dueMeaning({ reason }) {
    return reason === "small-saving" ? "It is past 100%, but a restart would save too little." : "A restart is advised past 100%.";
  }

  // src/text/safe.ts
  var COLOUR_OR_CURSOR = /\x1b\[[0-9;?]{0,40}[ -/]?[@-~]/g;
  var LINE_BREAK = /\r\n?|[\v\f\x85\u2028\u2029]/g;
  var UNPRINTABLE = /[\0-\x08\x0e-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
  var TAGS = /(?<!\ud83c\udff4(?:\udb40.){0,6})\udb40[\udc00-\udc7f]/g;
  function printable(text) {
    return (text.includes("\uDB40") ? text.replace(TAGS, (tag) => `\\u{${tag.codePointAt(0)?.toString(16)}}`) : text).replace(COLOUR_OR_CURSOR, "").replace(LINE_BREAK, "\n").replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
  }
  function oneLine(text) {
    return printable(text).replace(/\n\s*/g, " ");
  }

  // src/features/rendering/markup.ts
  function el(tag, attributes = {}, ...children) {
    const [name = "", ...classes] = tag.split(".");
    return { name, classes: classes.filter(Boolean), attributes, children: listParts(children) };
  }
  function listParts(part) {
    if (Array.isArray(part)) return part.flatMap(listParts);
    return part ? [part] : [];
  }

  // src/features/rendering/inline.ts
  var SPAN = new RegExp(
    [
      String.raw`(?<!\x60)(?<ticks>\x60{1,3})(?!\x60)(?<code>[^\n]{1,1000}?)(?<!\x60)\k<ticks>(?!\x60)`,
      String.raw`(?<![\w:\\])\\(?<escaped>[\x60*_[\]|#])`,
      String.raw`!?\[(?<label>[^\][\n]{1,300})\]\(<?(?<target>(?:[^()\n>]|\([^()\n]{0,100}\)){1,1000})>?\)`,
      String.raw`(?<url>https?:\/\/[^\s<>"\x60]{0,1000}[^\s<>"\x60.,;:!?)\]'*])`,
      String.raw`(?<![\/*])\*\*(?<strong>[^\s\/][^\n]{0,1000}?)(?<!\s)\*\*(?!\*)`,
      String.raw`~~(?<del>\S[^\n~]{0,500})~~`,
      String.raw`(?<![\w*\/.])(?<star>[*_])(?<em>[\p{L}\d"'(][^\n*_]{0,300}?)(?<!\s)\k<star>(?![\w*])`
    ].join("|"),
    "gu"
  );

  // src/features/rendering/figures.ts
  function figure(label, value, note, tone = "") {
    return el(
      `div.card.${tone}`,
      {},
      el("dt", {}, label),
      el("dd", {}, el("strong", {}, value), el("span.meta", {}, oneLine(note)))
    );
  }
  function banners(warnings) {
    return warnings.map((warning) => el("p.banner", {}, oneLine(warning)));
  }

  // src/surfaces/dashboard/page/dom.ts
  var SVG_TAGS = /* @__PURE__ */ new Set(["svg", "g", "path", "line", "rect", "circle", "text"]);
  var LISTENERS = ["onclick", "oninput", "onchange", "onkeydown", "onsubmit"];
  var wantedContents = /* @__PURE__ */ new WeakMap();
  var builtVersions = /* @__PURE__ */ new WeakMap();
  function h(tag, attributes = {}, ...children) {
    const [name = "", ...classes] = tag.split(".");
    const element = SVG_TAGS.has(name) ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name);
    for (const each of classes) if (each) element.classList.add(each);
    for (const [key, value] of Object.entries(attributes)) {
      if (typeof value === "function" || key === "indeterminate") Object.assign(element, { [key]: value });
      else if (value === void 0) continue;
      else if (typeof value !== "boolean" || key.startsWith("aria-")) element.setAttribute(key, String(value));
      else if (value) element.setAttribute(key, "");
    }
    for (const child of flatten(children)) element.append(child);
    return element;
  }
  function drawInto(root, content) {
    patchChildren(root, nodesOf(content));
    for (const element of root.querySelectorAll("[data-lazy]")) {
      const wanted = wantedContents.get(element);
      if (!wanted || builtVersions.get(element) === wanted.version) continue;
      builtVersions.set(element, wanted.version);
      element.replaceChildren(...flatten([wanted.build()]));
    }
  }
  function nodesOf(content) {
    return flatten([content]).map((node) => typeof node === "string" ? new Text(node) : node);
  }
  function patchChildren(parent, wanted) {
    const spare = Map.groupBy([...parent.childNodes], identityOf);
    const kept = wanted.map((node) => {
      const old = spare.get(identityOf(node))?.shift();
      if (old) patch(old, node);
      return old ?? node;
    });
    for (const node of [...spare.values()].flat()) node.remove();
    let next = parent.firstChild;
    for (const node of kept) {
      if (node === next) next = next.nextSibling;
      else parent.insertBefore(node, next);
    }
  }
  function patch(old, wanted) {
    if (!(old instanceof Element && wanted instanceof Element)) {
      if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
      return;
    }
    for (const name of old.getAttributeNames())
      if (!wanted.hasAttribute(name) && name !== "open") old.removeAttribute(name);
    for (const { name, value } of wanted.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    if (old instanceof HTMLElement && wanted instanceof HTMLElement)
      for (const name of LISTENERS) Object.assign(old, { [name]: wanted[name] });
    if (old instanceof HTMLInputElement && wanted instanceof HTMLInputElement) {
      Object.assign(old, { checked: wanted.checked, indeterminate: wanted.indeterminate });
      const isHalfTyped = old.type === "date" && old.matches(":focus");
      if (wanted.hasAttribute("value") && !isHalfTyped && old.value !== wanted.value)
        old.value = wanted.getAttribute("value") ?? "";
    }
    if (old instanceof HTMLOptionElement && old.selected !== old.defaultSelected) old.selected = old.defaultSelected;
    const content = wantedContents.get(wanted);
    if (content) wantedContents.set(old, content);
    else patchChildren(old, [...wanted.childNodes]);
  }
  function identityOf(node) {
    if (!(node instanceof Element)) return "";
    return [node.nodeName, [...node.classList].find((name) => name !== "primary"), node.getAttribute("data-key")].join();
  }
  function flatten(children) {
    return children.flatMap((child) => {
      if (!child) return [];
      if (Array.isArray(child)) return flatten(child);
      if (typeof child === "string" || child instanceof Node) return child;
      return h([child.name, ...child.classes].join("."), child.attributes, child.children);
    });
  }

  // src/surfaces/dashboard/page/store.ts
  var NOTICE_MS = 6e3;
  var state = {
    /** Goes up whenever the server may have something new. */
    pulse: 0,
    /** `silent`: the server takes requests, and answers none. `stale`: it is another than the one that gave out this URL. */
    connection: "connecting",
    /** In epoch ms: the present, or a replay's. */
    now: Date.now(),
    notice: "",
    /** Charts are drawn at their real size, so that their text is never scaled. */
    chartWidth: 0
  };
  var changes = new EventTarget();
  var noticeTimer;
  function redraw() {
    changes.dispatchEvent(new Event("change"));
  }
  function refresh() {
    state.pulse += 1;
    redraw();
  }
  function notify(notice) {
    state.notice = notice;
    clearTimeout(noticeTimer);
    if (notice) noticeTimer = setTimeout(() => notify(""), NOTICE_MS);
    redraw();
  }

  // src/surfaces/dashboard/page/controls.ts
  var CLOCK = new Intl.DateTimeFormat([], { timeStyle: "short" });
  var DATE_AND_CLOCK = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });
  function select(label, options, chosen, choose2) {
    return h(
      "select",
      { "aria-label": label, onchange: ({ currentTarget }) => choose2(currentTarget.value) },
      options.map(
        ([value, text]) => h("option", { value, selected: value === (chosen ?? ""), "data-key": value }, oneLine(text))
      )
    );
  }
  async function copy(command, notice) {
    try {
      await navigator.clipboard.writeText(command);
    } catch {
      return void prompt("Copy this command:", command);
    }
    notify(notice);
  }

  // src/io/failure.ts
  function errorMessage(error) {
    return error instanceof Error ? error.message : String(error);
  }

  // src/surfaces/dashboard/page/remote.ts
  var [REST_FACTOR, LONGEST_REST_MS] = [9, 3e4];
  var Remote = class {
    constructor({ isCostly = false } = {}) {
      this.isFetching = false;
      this.isCostly = isCostly;
    }
    /** Another `subject` drops the value at once, and another `version` keeps it until the new one is here.
     * One request runs at a time, so a slow answer is never overtaken, and a fast replay never queues up. */
    want(subject, version, fetchValue) {
      if (subject !== this.subject) {
        this.subject = subject;
        this.value = this.problem = this.version = this.lostAt = void 0;
      }
      const isDue = version !== this.version || (this.lostAt ?? state.pulse) !== state.pulse;
      const mayWait = this.isCostly && this.version !== void 0 && (this.rest !== void 0 || document.hidden);
      if (isDue && !mayWait && !this.isFetching) void this.fetch(version, fetchValue);
      return this;
    }
    /** The next `want` starts afresh, even for the same subject. */
    forget() {
      this.subject = void 0;
    }
    /** The value drawn, or else why there is none. */
    show(draw, waiting = "Reading\u2026") {
      if (this.value !== void 0) return draw(this.value);
      return this.problem ? h("p.empty", {}, oneLine(this.problem)) : h("p.empty.loading", { role: "status" }, waiting);
    }
    async fetch(version, fetchValue) {
      const { subject } = this;
      const began = performance.now();
      this.isFetching = true;
      this.version = version;
      this.lostAt = void 0;
      try {
        const value = await fetchValue();
        if (subject === this.subject) [this.value, this.problem] = [value, void 0];
      } catch (error) {
        if (subject === this.subject) this.fail(error);
      }
      this.isFetching = false;
      if (this.isCostly) this.restFor(Math.min(LONGEST_REST_MS, REST_FACTOR * (performance.now() - began)));
      redraw();
    }
    restFor(ms) {
      clearTimeout(this.rest);
      this.rest = setTimeout(() => {
        this.rest = void 0;
        redraw();
      }, ms);
    }
    fail(error) {
      this.problem = errorMessage(error);
      if (error instanceof Refusal) this.value = void 0;
      else this.lostAt = state.pulse;
    }
  };

  // src/surfaces/dashboard/page/cost/choices.ts
  var choices = { id: "", toggledFolders: /* @__PURE__ */ new Set() };
  function chooseFor(id) {
    if (choices.id === id) return;
    const trial = JSON.parse(sessionStorage.getItem(nameTrial(id)) ?? "null") ?? void 0;
    choices = { id, trial, toggledFolders: /* @__PURE__ */ new Set() };
  }
  function choose(change) {
    Object.assign(choices, change);
    if (choices.trial) sessionStorage.setItem(nameTrial(choices.id), JSON.stringify(choices.trial));
    else sessionStorage.removeItem(nameTrial(choices.id));
    redraw();
  }
  function nameTrial(id) {
    return `session-observer ticks ${id}`;
  }

  // src/surfaces/dashboard/page/cost/tree.ts
  var SKILLS = "skill:";
  function treeOf(resources, cwd) {
    const skills = resources.filter(({ path }) => path.startsWith(SKILLS));
    const inside = resources.filter(({ path }) => cwd !== null && path !== cwd && covers(cwd, path));
    const outside = resources.filter((each) => !skills.includes(each) && !inside.includes(each));
    const named = skills.map((skill) => branch(skill.path, SKILLS.length, [skill], []));
    return [
      ...branchesOf(inside, (cwd?.replace(/[\\/]$/, "").length ?? 0) + 1),
      ...branchesOf(outside, 0),
      ...skills.length > 0 ? [{ ...branch(SKILLS, 0, skills, named), name: "Skills" }] : []
    ];
  }
  function ticked(choice, { path, leaves }, isSelected) {
    const others = (paths) => paths.filter((other) => !covers(path, other));
    const next = { excluded: others(choice.excluded), included: others(choice.included) };
    const isOverruled = [...next.excluded, ...next.included].some((other) => covers(other, path));
    const isUsual = !isOverruled && leaves.every(({ selectedByDefault }) => selectedByDefault === isSelected);
    if (!isUsual)
      next[isSelected ? "included" : "excluded"].push(...path === SKILLS ? leaves.map((leaf) => leaf.path) : [path]);
    return next;
  }
  function branchesOf(leaves, from) {
    const groups = Map.groupBy(leaves, ({ path }) => path.slice(0, from + 1 + path.slice(from + 1).search(/[\\/]|$/)));
    const branches = [...groups].map(([path, members]) => {
      const children = branchesOf(
        members.filter((leaf) => leaf.path !== path),
        path.length + 1
      );
      const [only, second] = children;
      return only && !second ? branch(only.path, from, members, only.children) : branch(path, from, members, children);
    });
    return branches.sort((a, b) => b.tokens - a.tokens);
  }
  function branch(path, from, leaves, children) {
    return {
      path,
      name: path.slice(from),
      leaves,
      children,
      tokens: leaves.reduce((sum, { tokens: tokens2 }) => sum + tokens2, 0)
    };
  }
  function covers(folder, path) {
    return path.startsWith(folder) && (/[:\\/]$/.test(folder) || /^(?:$|[\\/])/.test(path.slice(folder.length)));
  }

  // src/surfaces/dashboard/page/cost/buckets.ts
  var OPEN_UP_TO = 30;
  var SHOWN_TOOLS = 8;
  function bucketsCard({ cost, whatIf, cwd }) {
    const { buckets } = whatIf ?? cost;
    if (!buckets) return false;
    const saved = { excluded: cost.excluded, included: cost.included };
    const { trial } = choices;
    const savedCount = saved.excluded.length + saved.included.length;
    const apply2 = () => post("baseline", { id: cost.id, ...trial }).then(
      () => choose({ trial: void 0 }),
      (error) => notify(errorMessage(error))
    );
    const tryDefaults = () => choose({ trial: { choice: { excluded: [], included: [] }, base: saved } });
    const startsOpen = choices.foldersStartOpen ??= buckets.resources.length <= OPEN_UP_TO;
    const rowsOf = (branch2) => {
      const isOpen = startsOpen !== choices.toggledFolders.has(branch2.path);
      const children = isOpen && branch2.children.length > 0 && h("ul", {}, branch2.children.map(rowsOf));
      return h("li", { "data-key": branch2.path }, row(branch2, isOpen, saved), children);
    };
    return h(
      "section.card.buckets",
      {},
      h(
        "div.title",
        {},
        h("h3", {}, "What is in the context"),
        h(
          "div.actions",
          {},
          h("button", { "aria-disabled": !trial, onclick: () => choose({ trial: void 0 }) }, "Reset"),
          h(trial ? "button.primary" : "button", { "aria-disabled": !trial, onclick: () => trial && apply2() }, "Apply")
        )
      ),
      h(
        "p.meta",
        { role: "status" },
        whatIf ? whatIfWords(cost, whatIf) : "Untick what a new session would not need, to redraw the curve."
      ),
      shares(buckets),
      h("ul.tree", {}, treeOf(buckets.resources, cwd).map(rowsOf), buckets.tools.slice(0, SHOWN_TOOLS).map(toolRow)),
      savedCount > 0 && h("button.quiet.more", { onclick: tryDefaults }, "Try without the saved ticks")
    );
  }
  function whatIfWords(cost, { advice, reading, hasEnded }) {
    if (!advice || !reading || !cost.reading) return void 0;
    const [verdict2, reason] = adviceWords(advice, hasEnded);
    return [
      `What if: a restart loads ${tokens(reading.B)} instead of ${tokens(cost.reading.B)}. `,
      advice.restart === cost.advice?.restart ? "The verdict stays." : h("mark", {}, `The verdict would change: ${verdict2}`),
      ` ${reason}`
    ];
  }
  function row(branch2, isOpen, saved) {
    const { path, name, leaves, children } = branch2;
    const selected = leaves.filter((leaf) => leaf.selected).length;
    const worst = leaves.find(({ lamp }) => lamp === "red") ?? leaves.find(({ lamp }) => lamp === "amber");
    const toggle = () => {
      const { toggledFolders } = choices;
      if (!toggledFolders.delete(path)) toggledFolders.add(path);
      redraw();
    };
    const tick = (isSelected) => {
      const { base = saved, choice: before = base } = choices.trial ?? {};
      const choice = ticked(before, branch2, isSelected);
      for (const leaf of leaves) leaf.selected = isSelected;
      return choose({ trial: JSON.stringify(choice) === JSON.stringify(base) ? void 0 : { choice, base } });
    };
    return h(
      "div.node",
      {},
      children.length > 0 ? h(
        "button.quiet.fold",
        { onclick: toggle, "aria-expanded": isOpen, "aria-label": `Contents of ${oneLine(name)}` },
        isOpen ? "\u25BE" : "\u25B8"
      ) : h("span.fold", {}),
      h(
        "label.name",
        {},
        h("input", {
          type: "checkbox",
          checked: selected === leaves.length,
          indeterminate: selected > 0 && selected < leaves.length,
          onchange: ({ currentTarget }) => tick(currentTarget.checked)
        }),
        oneLine(name)
      ),
      worst && !(isOpen && children.length > 0) && h(`span.badge.${worst.lamp}`, {}, `${worst.lamp === "red" ? "\u25A0" : "\u25B2"} paid ${worst.churn.toFixed(1)}\xD7`),
      h("span.size", {}, tokens(branch2.tokens))
    );
  }
  function toolRow({ name, tokens: count }) {
    const cells = [h("span.name", {}, `Output of ${oneLine(name)}`), h("span.size", {}, tokens(count))];
    return h("li", {}, h("div.node.fixed", {}, cells));
  }
  function shares({ floor, resources, tools, conversation }) {
    const sum = (parts2) => parts2.reduce((total2, part) => total2 + part.tokens, 0);
    const parts = [
      ["First call", floor],
      ["Files and skills", sum(resources)],
      ["Tool output", sum(tools)],
      ["Talk and re-reads", conversation]
    ];
    const total = floor + sum(resources) + sum(tools) + conversation;
    let x = 0;
    const segments = parts.map(([, count], at) => {
      const width = 100 * count / total;
      const segment = h(`rect.share-${at}`, { x: `${x}%`, width: `${width}%`, height: 14 });
      x += width;
      return segment;
    });
    const swatch = (at) => h("svg", { width: 10, height: 10, "aria-hidden": true }, h(`rect.share-${at}`, { width: 10, height: 10, rx: 2 }));
    return [
      h("svg.shares", { width: "100%", height: 14, "aria-hidden": true }, segments),
      h(
        "p.legend",
        {},
        parts.map(([label, count], at) => h("span", {}, swatch(at), `${label} ${tokens(count)}`))
      )
    ];
  }

  // src/features/cost/model/formulas.ts
  var BR_AMBER = 0.1;
  var BR_RED = 0.25;
  function penaltyAt(u) {
    return u > 0 ? (u - 1) ** 2 / (2 * u) : null;
  }
  function positionOf(br, mf) {
    const p = br / mf;
    return 1 + p + Math.sqrt(p * p + 2 * p);
  }

  // src/surfaces/dashboard/page/cost/chart.ts
  var HEIGHT = 220;
  var MARGIN = { top: 22, right: 12, bottom: 24, left: 44 };
  var Chart = class {
    constructor(width, maxX, maxY) {
      this.top = MARGIN.top;
      this.bottom = HEIGHT - MARGIN.bottom;
      this.width = Math.max(width, 200);
      this.maxX = maxX;
      this.maxY = maxY;
    }
    x(value) {
      return MARGIN.left + Math.min(1, value / this.maxX) * (this.width - MARGIN.left - MARGIN.right);
    }
    y(value) {
      return this.bottom - Math.min(1, value / this.maxY) * (this.bottom - this.top);
    }
    line(kind, points) {
      const steps = points.map(([x, y]) => `${this.x(x).toFixed(1)} ${this.y(y).toFixed(1)}`);
      return h(`path.${kind}`, { d: steps.length > 0 ? `M${steps.join("L")}` : "" });
    }
    /** An upright line. Its label goes above it, or to its left where it has a close neighbour. */
    mark(kind, value, label, isCrowded = false) {
      const x = this.x(value);
      const anchor = isCrowded || x > this.width - 40 ? "end" : "middle";
      return value <= this.maxX && h(
        `g.mark.${kind}`,
        {},
        h("line", { x1: x, x2: x, y1: this.top, y2: this.bottom }),
        h("text", { x: isCrowded ? x - 4 : x, y: this.top - 7, "text-anchor": anchor }, label)
      );
    }
    draw(description, labelOfY, ...content) {
      const rows = ticks(this.maxY, 4).map((value) => [
        h("line", { x1: this.x(0), x2: this.x(this.maxX), y1: this.y(value), y2: this.y(value) }),
        h("text", { x: MARGIN.left - 8, y: this.y(value) + 4, "text-anchor": "end" }, labelOfY(value))
      ]);
      const columns = ticks(this.maxX, Math.min(this.maxX, this.width / 80)).map(
        (value) => h("text", { x: this.x(value), y: HEIGHT - 6, "text-anchor": "middle" }, value === 0 ? "call 0" : String(value))
      );
      const attributes = { width: this.width, height: HEIGHT, role: "img", "aria-label": description };
      return h("div.chart", {}, h("svg", attributes, h("g.axes", {}, rows, columns), content));
    }
  };
  function legend(...entries) {
    const sample = (kind) => h(
      "svg",
      { width: 20, height: 10, "aria-hidden": true },
      h(`path.${kind}`, { d: kind === "miss" ? "M6 1l8 8m0 -8l-8 8" : "M0 5H20" })
    );
    return h(
      "p.legend",
      {},
      entries.map((entry) => entry && h("span", {}, sample(entry[0]), entry[1]))
    );
  }
  function ticks(max, wanted) {
    const power = 10 ** Math.floor(Math.log10(max / wanted));
    const step = ([1, 2, 5].find((each) => max / (each * power) <= wanted) ?? 10) * power;
    return Array.from({ length: Math.floor(max / step + 1e-9) + 1 }, (_, at) => at * step);
  }

  // src/surfaces/dashboard/page/cost/curve.ts
  var SAMPLES = 240;
  var TITLE = "When is a restart cheapest?";
  function curveOf({ reading, epoch: { calls } }) {
    if (!reading?.mf || reading.br === null) return void 0;
    const { mf, u, br, lamp } = reading;
    const best = calls / u;
    const amber = positionOf(BR_AMBER, mf);
    const premiumAt = (length) => mf * (penaltyAt(length / best) ?? Infinity);
    return {
      calls,
      br,
      lamp,
      premiumAt,
      green: best / amber,
      best,
      amber: best * amber,
      red: best * positionOf(BR_RED, mf)
    };
  }
  function curveCard({ cost, whatIf }, width) {
    const present = curveOf(cost);
    const trial = whatIf ? curveOf(whatIf) : void 0;
    const shown = trial ?? present;
    if (!present || !shown)
      return h(
        "section.card.curve",
        {},
        h("h3", {}, TITLE),
        h("div.chart", {}, h("p.empty", {}, "The curve needs a few more calls."))
      );
    const maxX = 1.08 * Math.max(shown.red, present.red, shown.calls);
    const maxY = 1.15 * Math.max(0.35, ...[present, shown].map(({ calls, best, br }) => calls > best ? br : 0));
    const chart = new Chart(width, maxX, maxY);
    const pointsOf = ({ premiumAt }) => Array.from({ length: SAMPLES }, (_, at) => maxX * ((at + 1) / SAMPLES) ** 2).map((length) => [length, premiumAt(length)]).filter(([, premium]) => premium <= maxY);
    const summary = `Restarting about every ${Math.round(shown.best)} calls costs least. This epoch is at ${shown.calls}.`;
    return h(
      "section.card.curve",
      {},
      h("h3", {}, TITLE),
      h(
        "p.meta",
        {},
        trial ? `What if: about every ${Math.round(trial.best)} calls, instead of ${Math.round(present.best)}.` : summary
      ),
      chart.draw(
        summary,
        (premium) => `+${Math.round(premium * 100)}%`,
        h("rect.cheap", {
          x: chart.x(shown.green),
          width: chart.x(shown.amber) - chart.x(shown.green),
          y: chart.top,
          height: chart.bottom - chart.top
        }),
        chart.mark("green", shown.green, "green", chart.x(shown.best) - chart.x(shown.green) < 36),
        chart.mark("best", shown.best, "best"),
        chart.mark("amber", shown.amber, "amber"),
        chart.mark("red", shown.red, "red"),
        trial && chart.line("ghost", pointsOf(present)),
        chart.line(trial ? "what-if" : "main", pointsOf(shown)),
        point(chart, shown)
      ),
      legend(
        trial ? ["what-if", "What if"] : ["main", "Extra cost, by calls between restarts"],
        trial ? ["ghost", "As it is"] : false
      )
    );
  }
  function point(chart, { calls, br, lamp, red }) {
    const [x, y] = [chart.x(calls), chart.y(br)];
    if (y === chart.top)
      return h(
        "g.now",
        {},
        h("path", { d: `M${x} ${y + 8}l6 11h-12z` }),
        h("text", { x: x + 10, y: y + 19 }, "now, off the scale")
      );
    const isNearTop = y < chart.top + 24;
    const place = isNearTop ? { x: x + (calls > red ? -26 : 24), y: y + 5 } : { x, y: y - 12 };
    return h(
      `g.now.${lamp}`,
      {},
      h("circle", { cx: x, cy: y, r: 6 }),
      h("text", { ...place, "text-anchor": "middle" }, "now")
    );
  }

  // src/surfaces/dashboard/page/cost/glossary.ts
  var TERMS = [
    ["Call", "One request to the model. A turn makes one for each round of tools."],
    ["Context", "All that is sent with a call: instructions, conversation, files and tool output."],
    ["Baseline", "What a new session would load again: the first call, and the ticked files and skills."],
    ["Rent", "What each call pays for the context beyond the baseline."],
    ["Rebuild", "Writing the baseline to the cache again. A restart costs that and a handoff."],
    ["Epoch", "The calls since the session began, or was last compacted."],
    ["Cache miss", "A call that paid to write the context again, usually after a break."],
    [
      "Advice",
      "Restart once the rent paid would exceed what a restart costs, if that saves at least $0.50 over 50 calls."
    ],
    [
      "Lamp",
      "Green while sessions of this length cost within 10% of the least, amber from there, and red from 25%. It moves more slowly than the advice."
    ],
    ["Reminder", "Comes at about amber, and again whenever as much rent has been paid."],
    ["Paid 3\xD7", "The file has been read or rewritten until it cost three times its size."]
  ];
  function glossary() {
    return h(
      "details.card.glossary",
      {},
      h("summary", {}, "Glossary"),
      h(
        "dl",
        {},
        TERMS.map(([term, meaning]) => [h("dt", {}, term), h("dd", {}, meaning)])
      ),
      h(
        "p.meta",
        {},
        "These figures speak of money, never of the quality of answers. The model is from Longju Cheng, \u201CContext Is Inventory\u201D (2026)."
      )
    );
  }

  // src/surfaces/dashboard/page/cost/history.ts
  function historyCard({ history, cost }, width) {
    const latest = history.length - 1;
    const epoch = Math.min(choices.epoch ?? latest, latest);
    const points = history[epoch] ?? [];
    const calls = points.length;
    const stock = points.map(([size], at) => [at + 1, size]);
    const misses = stock.filter((_, at) => points[at]?.[2]);
    const curve = epoch === latest ? curveOf(cost) : void 0;
    const next = ["amber", "red"].find((lamp) => curve && curve[lamp] > calls);
    const ahead = epoch === latest && cost.reading ? Math.max(5, Math.round(calls * 0.3)) : 0;
    const last = stock.at(-1)?.[1] ?? 0;
    const projected = last + ahead * (cost.reading?.recentGrowth ?? 0);
    const peak = stock.reduce((most, [, size]) => Math.max(most, size), 0);
    const chart = new Chart(width, calls + ahead || 1, 1.05 * Math.max(peak, projected, 10));
    const threshold = curve && next ? ` The lamp turns ${next} in about ${plural(Math.ceil(curve[next] - calls), "call")}.` : "";
    const summary = `${plural(calls, "call")}, ${plural(misses.length, "cache miss", "cache misses")}.${threshold}`;
    const turn = (by, label, sign) => h(
      "button.quiet",
      {
        "aria-label": label,
        "aria-disabled": !history[epoch + by],
        onclick: () => history[epoch + by] && choose({ epoch: epoch + by === latest ? void 0 : epoch + by })
      },
      sign
    );
    return h(
      "section.card.history",
      {},
      h(
        "div.title",
        {},
        h("h3", {}, "How the context grew"),
        latest > 0 && h(
          "span.pager",
          {},
          turn(-1, "Earlier epoch", "\u2039"),
          `Epoch ${epoch + 1} of ${latest + 1}`,
          turn(1, "Later epoch", "\u203A")
        )
      ),
      h("p.meta", {}, summary),
      chart.draw(
        `${summary} The context reached ${tokens(peak)} tokens.`,
        tokens,
        chart.line("area", [[1, 0], ...stock, [calls, 0]]),
        curve && next && chart.mark(next, curve[next], next),
        chart.line(
          "baseline",
          points.map(([, baseline], at) => [at + 1, baseline])
        ),
        chart.line("main", stock),
        h("circle.latest", { cx: chart.x(calls), cy: chart.y(last), r: 3 }),
        ahead > 0 && chart.line("projection", [
          [calls, last],
          [calls + ahead, projected]
        ]),
        h("path.miss", { d: misses.map(([x, y]) => `M${chart.x(x) - 4} ${chart.y(y) - 4}l8 8m0 -8l-8 8`).join("") })
      ),
      legend(["main", "Context"], ["baseline", "Baseline"], ahead > 0 && ["projection", "Projected"], [
        "miss",
        "Cache miss"
      ])
    );
  }

  // src/features/cost/prices/newer-models.ts
  var anthropic = (input, output, cacheRead) => ({
    usd: [input, output, cacheRead, 1.25 * input, 2 * input]
  });
  var openAi = (input, output, cacheRead) => [
    { usd: [input, output, cacheRead, 1.25 * input, 1.25 * input] },
    { usd: [2 * input, 1.5 * output, 2 * cacheRead, 2.5 * input, 2.5 * input], above: 272e3 }
  ];
  var plain = (input, output, cacheRead) => ({
    usd: [input, output, cacheRead, input, input]
  });
  var PRICES_DATED = "2026-12-31";
  var NEWER_MODELS = [
    ["claude-fable-5-2 claude-mythos-5-2", anthropic(8, 40, 0.2)],
    ["claude-mythos-5-1", anthropic(10, 50, 0.25)],
    ["claude-mythos-5", anthropic(10, 50, 1)],
    ["claude-opus-5-6", anthropic(4, 20, 0.2)],
    ["claude-sonnet-5-6", anthropic(2, 10, 0.1)],
    ["gpt-6-3-astra gpt-6-2-astra", ...openAi(8, 40, 0.4)],
    ["gpt-6-2-sol", ...openAi(2, 10, 0.1)],
    ["gpt-6-1-terra", ...openAi(1, 5, 0.05)],
    ["gpt-6-cyber", ...openAi(20, 100, 2)],
    ["gpt-5-6-cyber", { usd: [12.5, 75, 1.25, 15.625, 15.625] }],
    ["gpt-5-3-codex-spark", plain(1.75, 14, 0.175)],
    ["gemini-4-carbon", plain(2, 10, 0.1), { ...plain(4, 20, 0.2), from: "2026-12-01" }],
    ["gemini-4-neon", plain(3, 15, 0.15)],
    ["gemini-4-hydrogen", plain(1.5, 7.5, 0.075)],
    ["kimi-k3-1-pro", plain(2, 10, 0.2)],
    ["kimi-k3-1-pro-highspeed", plain(4, 20, 0.2)],
    ["glm-5-4", plain(1.4, 4.4, 0.26)],
    ["minimax-m3-1-flash", plain(0.15, 0.6, 0.015)],
    ["minimax-m4", plain(0.8, 3.1, 0.05)],
    ["minimax-m4-highspeed", plain(1.6, 6.2, 0.1)]
  ];

  // src/io/lazy.ts
  function lazy(compute) {
    let kept;
    return () => (kept ??= { value: compute() }).value;
  }

  // src/features/cost/prices/generated-models.ts
  var GENERATED_MODELS = [
    ["claude-haiku-3-5", { usd: [0.8, 4, 0.08, 1, 1.6] }],
    ["claude-sonnet-3-5", { usd: [3, 15, 0.3, 3.75, 6] }],
    ["claude-sonnet-3-7", { usd: [3, 15, 0.3, 3.75, 6] }],
    ["claude-fable-5", { usd: [10, 50, 1, 12.5, 20] }],
    ["claude-fable-5-1", { usd: [10, 50, 0.25, 12.5, 20] }],
    ["claude-haiku-4-5", { usd: [1, 5, 0.1, 1.25, 2] }],
    ["claude-haiku-5-5", { usd: [0.1, 0.5, 0.01, 0.125, 0.2] }, { usd: [0.5, 2.5, 0.05, 0.625, 1], above: 1e5 }],
    ["claude-opus-4-0 claude-opus-4", { usd: [15, 75, 1.5, 18.75, 30] }],
    ["claude-opus-4-1", { usd: [15, 75, 1.5, 18.75, 30] }],
    ["claude-opus-4-5", { usd: [5, 25, 0.5, 6.25, 10] }],
    [
      "claude-opus-4-6",
      { usd: [5, 25, 0.5, 6.25, 10] },
      { usd: [10, 37.5, 1, 12.5, 20], above: 2e5 },
      { usd: [5, 25, 0.5, 6.25, 10], from: "2026-03-13" }
    ],
    ["claude-opus-4-7", { usd: [5, 25, 0.5, 6.25, 10] }],
    ["claude-opus-4-8", { usd: [5, 25, 0.5, 6.25, 10] }],
    ["claude-opus-5 claude-opus-5-0", { usd: [5, 25, 0.5, 6.25, 10] }],
    ["claude-opus-5-5", { usd: [4, 20, 0.2, 5, 8] }],
    ["claude-sonnet-4-0 claude-sonnet-4-2025 claude-sonnet-4", { usd: [3, 15, 0.3, 3.75, 6] }],
    ["claude-sonnet-4-5", { usd: [3, 15, 0.3, 3.75, 6] }, { usd: [6, 22.5, 0.6, 7.5, 12], above: 2e5 }],
    [
      "claude-sonnet-4-6",
      { usd: [3, 15, 0.3, 3.75, 6] },
      { usd: [6, 22.5, 0.6, 7.5, 12], above: 2e5 },
      { usd: [3, 15, 0.3, 3.75, 6], from: "2026-03-13" }
    ],
    ["claude-sonnet-5 claude-sonnet-5-0", { usd: [2, 10, 0.2, 2.5, 4] }],
    ["claude-sonnet-5-5", { usd: [2, 10, 0.1, 2.5, 4] }],
    ["codex-mini", { usd: [1.5, 6, 0.375, 1.5, 1.5] }],
    ["gpt-4-1", { usd: [2, 8, 0.5, 2, 2] }],
    ["gpt-4-1-mini", { usd: [0.4, 1.6, 0.1, 0.4, 0.4] }],
    ["gpt-4-1-nano", { usd: [0.1, 0.4, 0.025, 0.1, 0.1] }],
    ["gpt-4o", { usd: [2.5, 10, 1.25, 2.5, 2.5] }],
    ["gpt-4o-mini gpt-4o-mini-search", { usd: [0.15, 0.6, 0.075, 0.15, 0.15] }],
    ["gpt-5 gpt-5-chat gpt-5-codex", { usd: [1.25, 10, 0.125, 1.25, 1.25] }],
    ["gpt-5-mini", { usd: [0.25, 2, 0.025, 0.25, 0.25] }],
    ["gpt-5-nano", { usd: [0.05, 0.4, 5e-3, 0.05, 0.05] }],
    ["gpt-5-pro", { usd: [15, 120, 15, 15, 15] }],
    ["gpt-5-1 gpt-5-1-codex gpt-5-1-codex-max gpt-5-1-chat", { usd: [1.25, 10, 0.125, 1.25, 1.25] }],
    ["gpt-5-1-codex-mini gpt-5-1-mini", { usd: [0.25, 2, 0.025, 0.25, 0.25] }],
    ["gpt-5-2 gpt-5-2-chat gpt-5-2-codex", { usd: [1.75, 14, 0.175, 1.75, 1.75] }],
    ["gpt-5-2-pro", { usd: [21, 168, 21, 21, 21] }],
    ["gpt-5-3 gpt-5-3-chat", { usd: [1.75, 14, 0.175, 1.75, 1.75] }],
    ["gpt-5-3-codex", { usd: [1.75, 14, 0.175, 1.75, 1.75] }],
    ["gpt-5-4", { usd: [2.5, 15, 0.25, 2.5, 2.5] }, { usd: [5, 22.5, 0.5, 5, 5], above: 272e3 }],
    ["gpt-5-4-mini", { usd: [0.75, 4.5, 0.075, 0.75, 0.75] }],
    ["gpt-5-4-nano", { usd: [0.2, 1.25, 0.02, 0.2, 0.2] }],
    ["gpt-5-4-pro", { usd: [30, 180, 30, 30, 30] }, { usd: [60, 270, 60, 60, 60], above: 272e3 }],
    ["gpt-5-5 gpt-5-5-chat gpt-5-5-codex", { usd: [5, 30, 0.5, 5, 5] }, { usd: [10, 45, 1, 10, 10], above: 272e3 }],
    ["gpt-5-5-pro", { usd: [30, 180, 30, 30, 30] }, { usd: [60, 270, 60, 60, 60], above: 272e3 }],
    [
      "gpt-5-6-luna",
      { usd: [1, 6, 0.1, 1.25, 1.25] },
      { usd: [2, 9, 0.2, 2.5, 2.5], above: 272e3 },
      { usd: [0.2, 1.2, 0.02, 0.25, 0.25], from: "2026-07-30" },
      { usd: [0.4, 1.8, 0.04, 0.5, 0.5], above: 272e3, from: "2026-07-30" }
    ],
    [
      "gpt-5-6-sol gpt-5-6",
      { usd: [5, 30, 0.5, 6.25, 6.25] },
      { usd: [10, 45, 1, 12.5, 12.5], above: 272e3 },
      { usd: [4, 20, 0.4, 5, 5], from: "2026-08-21" },
      { usd: [8, 30, 0.8, 10, 10], above: 272e3, from: "2026-08-21" }
    ],
    [
      "gpt-5-6-terra",
      { usd: [2.5, 15, 0.25, 3.125, 3.125] },
      { usd: [5, 22.5, 0.5, 6.25, 6.25], above: 272e3 },
      { usd: [2, 12, 0.2, 2.5, 2.5], from: "2026-07-30" },
      { usd: [4, 18, 0.4, 5, 5], above: 272e3, from: "2026-07-30" }
    ],
    ["gpt-6-astra", { usd: [10, 50, 1, 12.5, 12.5] }, { usd: [20, 75, 2, 25, 25], above: 272e3 }],
    ["gpt-6-luna", { usd: [0.1, 0.5, 0.01, 0.125, 0.125] }, { usd: [0.2, 0.75, 0.02, 0.25, 0.25], above: 272e3 }],
    ["gpt-6-sol", { usd: [2, 10, 0.2, 2.5, 2.5] }, { usd: [4, 15, 0.4, 5, 5], above: 272e3 }],
    ["gpt-6-1-sol", { usd: [2, 10, 0.1, 2.5, 2.5] }, { usd: [4, 15, 0.2, 5, 5], above: 272e3 }],
    ["gpt-oss-120b", { usd: [0.039, 0.18, 0.039, 0.039, 0.039] }],
    ["gpt-oss-20b", { usd: [0.029, 0.14, 0.029, 0.029, 0.029] }],
    ["o1", { usd: [15, 60, 7.5, 15, 15] }],
    ["o1-mini", { usd: [1.1, 4.4, 0.55, 1.1, 1.1] }],
    ["o1-pro", { usd: [150, 600, 150, 150, 150] }],
    ["o3", { usd: [10, 40, 0.5, 10, 10] }, { usd: [2, 8, 0.5, 2, 2], from: "2025-06-10" }],
    ["o3-mini", { usd: [1.1, 4.4, 0.55, 1.1, 1.1] }],
    ["o3-pro", { usd: [20, 80, 20, 20, 20] }],
    ["o4-mini", { usd: [1.1, 4.4, 0.275, 1.1, 1.1] }],
    ["gemini-2-0-flash gemini-2-0-flash-0 gemini-2-0-flash-thinking", { usd: [0.1, 0.4, 0.025, 0.1, 0.1] }],
    ["gemini-2-0-flash-lite", { usd: [0.075, 0.3, 0.075, 0.075, 0.075] }],
    ["gemini-2-5-flash", { usd: [0.3, 2.5, 0.03, 0.3, 0.3] }],
    ["gemini-2-5-flash-lite", { usd: [0.1, 0.4, 0.01, 0.1, 0.1] }],
    ["gemini-2-5-pro", { usd: [1.25, 10, 0.125, 1.25, 1.25] }, { usd: [2.5, 15, 0.25, 2.5, 2.5], above: 2e5 }],
    ["gemini-3-flash", { usd: [0.5, 3, 0.05, 0.5, 0.5] }, { usd: [0.5, 3, 0.05, 0.5, 0.5], from: "2026-01-05" }],
    [
      "gemini-3-pro gemini-3-pro-text",
      { usd: [2, 12, 0.2, 2, 2] },
      { usd: [4, 18, 0.4, 4, 4], above: 2e5 },
      { usd: [2, 12, 0.2, 2, 2], from: "2026-01-05" },
      { usd: [4, 18, 0.4, 4, 4], above: 2e5, from: "2026-01-05" }
    ],
    ["gemini-3-1-flash-lite", { usd: [0.25, 1.5, 0.025, 0.25, 0.25] }],
    ["gemini-3-1-pro gemini-pro", { usd: [2, 12, 0.2, 2, 2] }, { usd: [4, 18, 0.4, 4, 4], above: 2e5 }],
    ["gemini-3-5-flash", { usd: [1.5, 9, 0.15, 1.5, 1.5] }],
    ["gemini-3-5-flash-lite gemini-flash-lite", { usd: [0.3, 2.5, 0.03, 0.3, 0.3] }],
    [
      "gemini-3-6-flash",
      { usd: [0.75, 3.75, 0.075, 0.75, 0.75] },
      { usd: [1.5, 7.5, 0.15, 1.5, 1.5], from: "2027-01-01" }
    ],
    [
      "gemini-3-7-flash",
      { usd: [0.75, 3.75, 0.075, 0.75, 0.75] },
      { usd: [1.5, 7.5, 0.15, 1.5, 1.5], from: "2027-01-01" }
    ],
    [
      "gemini-3-8-flash gemini-flash",
      { usd: [0.75, 3.75, 0.075, 0.75, 0.75] },
      { usd: [1.5, 7.5, 0.15, 1.5, 1.5], from: "2027-01-01" }
    ],
    ["gemini-4-argon", { usd: [2, 10, 0.1, 2, 2] }, { usd: [4, 20, 0.2, 4, 4], from: "2026-12-01" }],
    [
      "deepseek-chat deepseek-chat-v3-0324",
      { usd: [0.135, 0.55, 0.035, 0.135, 0.135] },
      { usd: [0.27, 1.1, 0.07, 0.27, 0.27], hours: ["00:30", "16:30"] }
    ],
    [
      "deepseek-flash",
      { usd: [0.15, 0.6, 3e-3, 0.15, 0.15] },
      { usd: [0.3, 1.2, 6e-3, 0.3, 0.3], hours: ["01:00", "04:00"] },
      { usd: [0.3, 1.2, 6e-3, 0.3, 0.3], hours: ["06:00", "10:00"] }
    ],
    [
      "deepseek-reasoner deepseek-r1 deepseek-r1-0528",
      { usd: [0.135, 0.55, 0.035, 0.135, 0.135] },
      { usd: [0.55, 2.19, 0.14, 0.55, 0.55], hours: ["00:30", "16:30"] }
    ],
    ["deepseek-v3-1-terminus", { usd: [0.27, 0.95, 0.13, 0.27, 0.27] }],
    ["deepseek-v3-2", { usd: [0.2288, 0.3432, 0.2288, 0.2288, 0.2288] }],
    [
      "deepseek-v4-flash",
      { usd: [0.14, 0.28, 28e-4, 0.14, 0.14] },
      { usd: [0.22, 0.66, 7e-3, 0.22, 0.22], from: "2026-08-17" },
      { usd: [0.15, 0.6, 3e-3, 0.15, 0.15], from: "2026-09-10" },
      { usd: [0.3, 1.2, 6e-3, 0.3, 0.3], from: "2026-09-10", hours: ["01:00", "04:00"] },
      { usd: [0.3, 1.2, 6e-3, 0.3, 0.3], from: "2026-09-10", hours: ["06:00", "10:00"] }
    ],
    [
      "deepseek-v4-pro",
      { usd: [0.435, 0.87, 3625e-6, 0.435, 0.435] },
      { usd: [0.66, 1.98, 0.022, 0.66, 0.66], from: "2026-08-17" },
      { usd: [1.32, 3.96, 0.044, 1.32, 1.32], from: "2026-08-17", hours: ["01:00", "04:00"] },
      { usd: [1.32, 3.96, 0.044, 1.32, 1.32], from: "2026-08-17", hours: ["06:00", "10:00"] }
    ],
    ["grok-3 grok-3-beta", { usd: [3, 15, 0.75, 3, 3] }],
    ["grok-3-fast grok-3-fast-beta", { usd: [5, 25, 1.25, 5, 5] }],
    ["grok-3-mini grok-3-mini-beta", { usd: [0.3, 0.5, 0.075, 0.3, 0.3] }],
    ["grok-3-mini-fast grok-3-mini-fast-beta", { usd: [0.6, 4, 0.15, 0.6, 0.6] }],
    ["grok-4-0709 grok-4", { usd: [3, 15, 0.75, 3, 3] }],
    ["grok-4-1-fast-non-reasoning", { usd: [0.2, 0.5, 0.05, 0.2, 0.2] }],
    ["grok-4-1-fast-reasoning grok-4-1-fast", { usd: [0.2, 0.5, 0.05, 0.2, 0.2] }],
    ["grok-4-fast-non-reasoning", { usd: [0.2, 0.5, 0.05, 0.2, 0.2] }],
    ["grok-4-fast-reasoning grok-4-fast", { usd: [0.2, 0.5, 0.05, 0.2, 0.2] }],
    ["grok-4-20", { usd: [1.25, 2.5, 0.2, 1.25, 1.25] }, { usd: [2.5, 5, 0.4, 2.5, 2.5], above: 199999 }],
    ["grok-4-20-multi-agent", { usd: [2, 6, 0.2, 2, 2] }],
    ["grok-4-3", { usd: [1.25, 2.5, 0.2, 1.25, 1.25] }, { usd: [2.5, 5, 0.4, 2.5, 2.5], above: 199999 }],
    ["grok-4-5", { usd: [2, 6, 0.3, 2, 2] }, { usd: [4, 12, 0.6, 4, 4], above: 199999 }],
    ["grok-4-6", { usd: [2, 6, 0.5, 2, 2] }, { usd: [4, 12, 1, 4, 4], above: 199999 }],
    ["grok-4-7", { usd: [2, 6, 0.5, 2, 2] }, { usd: [4, 12, 1, 4, 4], above: 199999 }],
    ["grok-build-0-1", { usd: [1, 2, 0.2, 1, 1] }, { usd: [2, 4, 0.4, 2, 2], above: 199999 }],
    ["grok-code-fast-1 grok-code-fast grok-code-fast-1-0825", { usd: [0.2, 1.5, 0.02, 0.2, 0.2] }],
    ["kimi-k2", { usd: [0.57, 2.3, 0.57, 0.57, 0.57] }],
    ["kimi-k2-0711", { usd: [0.6, 2.5, 0.15, 0.6, 0.6] }],
    ["kimi-k2-0905", { usd: [0.6, 2.5, 0.15, 0.6, 0.6] }],
    ["kimi-k2-thinking", { usd: [0.6, 2.5, 0.15, 0.6, 0.6] }],
    ["kimi-k2-thinking-turbo", { usd: [1.15, 8, 0.15, 1.15, 1.15] }],
    ["kimi-k2-turbo", { usd: [1.15, 8, 0.15, 1.15, 1.15] }],
    ["kimi-k2-5", { usd: [0.6, 3, 0.1, 0.6, 0.6] }],
    ["kimi-k2-6", { usd: [0.95, 4, 0.16, 0.95, 0.95] }],
    ["kimi-k2-7-code", { usd: [0.95, 4, 0.19, 0.95, 0.95] }],
    ["kimi-k2-7-code-highspeed", { usd: [1.9, 8, 0.38, 1.9, 1.9] }],
    ["kimi-k3", { usd: [3, 15, 0.3, 3, 3] }],
    ["codestral-2501", { usd: [0.3, 0.9, 0.3, 0.3, 0.3] }],
    ["codestral-2508", { usd: [0.3, 0.9, 0.03, 0.3, 0.3] }],
    ["devstral-2512", { usd: [0.4, 2, 0.04, 0.4, 0.4] }],
    [
      "devstral-small devstral-small-2505 devstral-small-2507 labs-devstral-small-2512",
      { usd: [0.1, 0.3, 0.1, 0.1, 0.1] }
    ],
    ["mistral-large mistral-large-2407 mistral-large-2411", { usd: [2, 6, 2, 2, 2] }],
    ["mistral-large-2512", { usd: [0.5, 1.5, 0.05, 0.5, 0.5] }],
    ["mistral-large-4 mistral-large-4-0", { usd: [0.68, 2.09, 0.07, 0.68, 0.68] }],
    ["mistral-medium-2312", { usd: [2.7, 8.1, 2.7, 2.7, 2.7] }],
    ["mistral-medium-3-1 mistral-medium-2505 mistral-medium-2508", { usd: [0.4, 2, 0.04, 0.4, 0.4] }],
    ["mistral-medium-3-5 mistral-medium-3 mistral-medium-2604", { usd: [1.5, 7.5, 0.15, 1.5, 1.5] }],
    ["mistral-medium", { usd: [0.4, 2, 0.04, 0.4, 0.4] }, { usd: [1.5, 7.5, 0.15, 1.5, 1.5], from: "2026-06-16" }],
    ["glm-4-6v", { usd: [0.3, 0.9, 0.05, 0.3, 0.3] }],
    ["glm-5-2", { usd: [1.4, 4.4, 0.26, 1.4, 1.4] }],
    ["glm-5-3", { usd: [1.4, 4.4, 0.26, 1.4, 1.4] }],
    [
      "glm-5-3-flash",
      { usd: [0.075, 0.25, 0.015, 0.075, 0.075] },
      { usd: [0.15, 0.5, 0.03, 0.15, 0.15], from: "2026-09-10" }
    ],
    ["glm-4-5-air", { usd: [0.11, 0.276, 0.022, 0.11, 0.11] }],
    ["glm-4-7", { usd: [0.276, 1.103, 0.055, 0.276, 0.276] }],
    ["glm-4-7-flashx", { usd: [0.069, 0.414, 0.014, 0.069, 0.069] }],
    ["glm-5", { usd: [0.552, 2.483, 0.138, 0.552, 0.552] }],
    ["glm-5-turbo", { usd: [0.69, 3.034, 0.166, 0.69, 0.69] }],
    ["glm-5-1", { usd: [0.828, 3.31, 0.179, 0.828, 0.828] }],
    ["minimax-m2 minimax-m2-1 minimax-m2-5", { usd: [0.3, 1.2, 0.03, 0.375, 0.375] }],
    ["minimax-m2-1-highspeed m2-1-highspeed", { usd: [0.6, 2.4, 0.03, 0.375, 0.375] }],
    ["minimax-m2-5-highspeed m2-5-highspeed", { usd: [0.6, 2.4, 0.03, 0.375, 0.375] }],
    ["minimax-m2-7", { usd: [0.3, 1.2, 0.06, 0.375, 0.375] }],
    ["minimax-m2-7-highspeed m2-7-highspeed", { usd: [0.6, 2.4, 0.06, 0.375, 0.375] }],
    ["minimax-m1", { usd: [0.4, 2.2, 0.4, 0.4, 0.4] }],
    ["minimax-m3", { usd: [0.3, 1.2, 0.06, 0.3, 0.3] }, { usd: [0.6, 2.4, 0.12, 0.6, 0.6], above: 512e3 }]
  ];

  // src/features/cost/prices/model-ids.ts
  var PROVIDER = /^.*(?:\/|\b(?:anthropic|openai|google|deepseek|moonshotai|minimax|xai|zai)[.:])/;
  var SUFFIX = /(?:[-@]\d{8}|-\d{4}-\d\d-\d\d|-v\d+:\d+|(?<=^claude.*)-(?:v\d|thinking)|\[1m\]|-1m|@default|-latest|-(?:x?high|low))+$/;
  var PREVIEW = /-(?:preview|exp)(?:-\d\d-\d+|-customtools)?$|-00\d$/;
  function plainId(model) {
    return model.slice(0, 200).toLowerCase().replace(PROVIDER, "").replace(SUFFIX, "").replace(PREVIEW, "").replaceAll(".", "-").replace(/^claude-(\d(?:-\d)?)-(opus|sonnet|haiku)/, "claude-$2-$1");
  }

  // src/features/cost/prices/rules.ts
  function toPrice([input, output, cacheRead, cacheWrite, cacheWriteHour], factor = 1) {
    return {
      input: input * factor,
      output: output * factor,
      cacheRead: cacheRead * factor,
      cacheWrite: cacheWrite * factor,
      cacheWriteHour: cacheWriteHour * factor
    };
  }

  // src/features/cost/prices/tiers.ts
  var FACTORS = [
    ["fast", /opus-4-[67]/, 6],
    ["fast", /./, 2],
    ["priority", /^gpt-5-5/, 2.5],
    ["priority", /./, 2],
    ["ultrafast", /^gpt-6-(?:\d+-)?astra/, 6],
    ["flex", /./, 0.5]
  ];
  var NO_LONG_PRIORITY = /^gpt-5-[45](?:-|$)/;
  function priceAtTier(price, model, tier, isLong = false) {
    if (!tier) return price;
    const id = plainId(model);
    if (tier === "priority" && isLong && NO_LONG_PRIORITY.test(id)) return price;
    const factor = FACTORS.find(([name, models]) => name === tier && models.test(id))?.[2];
    if (factor === void 0) return { ...price, isStandIn: true };
    const { input, output, cacheRead, cacheWrite, cacheWriteHour } = price;
    return toPrice([input, output, cacheRead, cacheWrite, cacheWriteHour], factor);
  }

  // src/features/cost/prices/vendor-prices.ts
  var TABLE = [...NEWER_MODELS, ...GENERATED_MODELS];
  var rulesByModel = /* @__PURE__ */ new Map();
  var listPromptSteps = lazy(() => {
    const steps = TABLE.flatMap(([, ...rules]) => rules.flatMap(({ above }) => above ?? []));
    return [...new Set(steps)].sort((a, b) => a - b);
  });
  function pricedModels() {
    return TABLE.map(([names]) => names.split(" ", 1).join()).sort();
  }
  function listPrice(model, { at, promptTokens = 0, tier } = {}) {
    const rules = rulesByModel.get(model) ?? loadRules(model);
    const found = rules.findLast((rule) => promptTokens > rule.above && isInForce(rule, at));
    return found && priceAtTier(found.price, model, tier, found.above >= 0);
  }
  function loadRules(model) {
    const id = ` ${plainId(model)} `;
    const [, ...given] = TABLE.find(([names]) => ` ${names} `.includes(id)) ?? [""];
    const rules = given.map(({ usd, above = -1, hours, from = "" }) => ({
      price: toPrice(usd),
      above,
      hours,
      from,
      since: from ? Date.parse(from) : -Infinity
    }));
    rulesByModel.set(model, rules);
    return rules;
  }
  function isInForce({ from, hours, since }, at) {
    if (!from && !hours) return true;
    if (!hours && typeof at === "string") return at >= from;
    const time = (typeof at === "string" ? Date.parse(at) : at) || Date.now();
    if (!hours) return time >= since;
    const clock = new Date(time).toJSON().slice(11, 16);
    return time >= since && clock >= hours[0] && clock < hours[1];
  }

  // src/surfaces/dashboard/page/cost/price-fields.ts
  var FIELDS = [
    ["input", "Input"],
    ["output", "Output"],
    ["cacheRead", "Cache read"],
    ["cacheWrite", "Cache write"],
    ["cacheWriteHour", "Cache write, for an hour"]
  ];
  function makePriceFields(initial) {
    const fields = FIELDS.map(([name, label]) => {
      const input = Object.assign(document.createElement("input"), {
        name,
        inputMode: "decimal",
        autocomplete: "off"
      });
      return { name, label, input, isTyped: false };
    });
    let start;
    const fill = (price) => {
      start = price;
      for (const field of fields) [field.input.value, field.isTyped] = [String(price?.[field.name] ?? ""), false];
    };
    const follow = (inputPrice) => {
      for (const { name, input, isTyped } of fields)
        if (name.startsWith("cache") && !isTyped && start?.input && inputPrice >= 0)
          input.value = String(Number((start[name] * inputPrice / start.input).toPrecision(6)));
    };
    for (const field of fields)
      field.input.addEventListener("input", () => {
        field.isTyped = true;
        if (field.name === "input") follow(numberIn(field.input.value));
      });
    const presets = pricedModels().map((name) => [name, name]);
    fill(initial);
    const listGiven = () => fields.filter(({ input }) => input.value.trim());
    return {
      element: h(
        "div.price",
        {},
        fields.map(({ label, input }) => h("label", {}, label, input)),
        h("p.meta", {}, "The cache's prices follow the input's, until you type in them."),
        h(
          "label",
          {},
          "Copy from",
          select("Copy from", [["", "Choose a model"], ...presets], "", (name) => fill(listPrice(name)))
        )
      ),
      isChanged: () => fields.some(({ name, input }) => (input.value.trim() ? numberIn(input.value) : void 0) !== initial?.[name]),
      read() {
        const isMeant = ({ name, input }) => input.value.trim() || !name.startsWith("cacheWrite");
        const wrong = fields.filter(isMeant).find(({ input }) => Number.isNaN(numberIn(input.value)));
        if (wrong) return `${wrong.label} needs a number, such as 1.25.`;
        return Object.fromEntries(listGiven().map(({ name, input }) => [name, numberIn(input.value)]));
      }
    };
  }
  function numberIn(text) {
    if (/[1-9]\d*,\d{3}\s*$/.test(text)) return NaN;
    return /^\s*\$?(?:\d+(?:[.,]\d*)?|[.,]\d+)\s*$/.test(text) ? Number(text.replace("$", "").replace(",", ".")) : NaN;
  }

  // src/surfaces/dashboard/page/cost/prices.ts
  var NOTE = `In dollars for a million tokens. The list prices are dated ${PRICES_DATED}. A price that you change holds for all of that model's calls, whatever their date or size.`;
  async function editPrices(id, unpriced, opener) {
    const used = await get("prices", { id }).catch((error) => notify(errorMessage(error)));
    if (!used) return;
    const models = [
      ...unpriced.map((model) => ({ model, own: null })),
      ...used.filter(({ model }) => !unpriced.includes(model))
    ];
    if (models.length === 0) return notify("Its transcript names no model.");
    const root = opener.getRootNode();
    const dialog = (root instanceof ShadowRoot ? root : document.body).appendChild(document.createElement("dialog"));
    dialog.append(h("h2", { id: "price-title" }, "Prices"), h("p.meta", {}, NOTE), makeForm(models, dialog));
    dialog.setAttribute("aria-labelledby", "price-title");
    dialog.addEventListener("close", () => dialog.remove());
    addEventListener("popstate", () => dialog.close(), { once: true });
    dialog.showModal();
  }
  function makeForm(models, dialog) {
    const drafts = models.map(({ model, own }) => ({ model, own, fields: makePriceFields(own ?? listPrice(model)) }));
    const [body, forget, problem] = [h("div"), h("span"), h("p.problem", { role: "alert" })];
    const picker = select(
      "Model",
      models.map(({ model }) => [model, model]),
      models[0]?.model,
      (model) => show(model)
    );
    const show = (model, complaint = "") => {
      const draft = drafts.find((each) => each.model === model);
      if (!draft) return;
      Object.assign(picker, { value: model });
      if (body.firstChild !== draft.fields.element) body.replaceChildren(draft.fields.element);
      const onclick = () => save([[draft.model, null]]);
      forget.replaceChildren(draft.own ? h("button", { type: "button", onclick }, "Forget mine") : "");
      problem.textContent = complaint;
    };
    const save = async (prices) => {
      for (const [model, price] of prices) {
        try {
          await post("price", { model, price });
        } catch (error) {
          return show(model, errorMessage(error));
        }
      }
      dialog.close();
      refresh();
    };
    const onsubmit = (event) => {
      event.preventDefault();
      const prices = [];
      for (const { model, fields } of drafts.filter((draft) => draft.fields.isChanged())) {
        const price = fields.read();
        if (typeof price === "string") return show(model, price);
        prices.push([model, price]);
      }
      return save(prices);
    };
    show(models[0]?.model);
    const cancel = h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
    return h(
      "form",
      { onsubmit },
      h("label", {}, "Model", picker),
      body,
      problem,
      h("div.actions", {}, forget, cancel, h("button.primary", {}, "Save"))
    );
  }

  // src/surfaces/dashboard/page/cost/rent.ts
  var HOT_LAPS = 3;
  function rentCard({ advice, clocks, reading, reminders }) {
    if (!advice || !clocks || !reading) return false;
    const { dueShare, rentUsd, restartUsd, restart } = advice;
    const laps = Math.floor(clocks.wallet);
    const inMoney = rentUsd === null || restartUsd === null ? "" : `${dollars(rentUsd)} paid; a restart costs ${dollars(restartUsd)}. `;
    const wall = Math.max(0, reading.L - reading.B) / (reading.R * reading.B);
    const showing = reminders.findLast((reminder) => reminder.showing);
    return h(
      "section.card.rent",
      {},
      h("h3", {}, "Rent paid in this epoch"),
      showing && h("p.banner", {}, `Reminder ${showing.lap}${restart ? ": restart or compact at the next natural break" : ""}.`),
      bar("With the next call, against a restart", dueShare, inMoney + dueMeaning(advice), restart),
      bar(
        "Towards the next rebuild",
        clocks.cycle % 1,
        `It has paid for ${plural(Math.floor(clocks.cycle), "rebuild")} of the baseline.`
      ),
      bar(
        "Towards the next reminder",
        clocks.wallet % 1,
        `${plural(laps, "reminder")} so far.`,
        restart && laps >= HOT_LAPS
      ),
      bar("One call, against a rebuild", wall, "At 100%, a restart pays back in one call.", restart && wall >= 1)
    );
  }
  function bar(label, share, note, isHot = false) {
    return h(
      `div.bar.${isHot ? "hot" : ""}`,
      {},
      h("p", {}, label, h("strong", {}, share >= 2 ? `${share.toFixed(1)} times` : `${Math.floor(share * 100)}%`)),
      h("progress", { value: Math.min(1, share), max: 1, "aria-label": label }),
      h("p.meta", {}, note)
    );
  }

  // src/surfaces/dashboard/page/cost/cost.ts
  var COPIED = "Copied. Run it, clear the session, and ask the new one to load the handoff.";
  var remote = new Remote();
  function costView(id, version) {
    chooseFor(id);
    const { trial } = choices;
    const load = () => trial ? post("what-if", { id, ...trial }) : get("cost", { id });
    return remote.want(id, JSON.stringify([version, trial]), load).show(cards);
  }
  function cards(view) {
    const { cost } = view;
    const { chartWidth, now } = state;
    return h(
      "div.cost",
      {},
      banners(cost.warnings),
      verdict(view),
      h("dl.figures", {}, figures(cost)),
      [...cost.notes, ...cost.quota.map((each) => quotaLine(each, now))].map((note) => h("p.meta", {}, oneLine(note))),
      cost.reading ? [curveCard(view, chartWidth), historyCard(view, chartWidth), bucketsCard(view), rentCard(cost)] : view.history.length > 0 && historyCard(view, chartWidth),
      glossary()
    );
  }
  function verdict(view) {
    const { id, reading, advice, reason, epoch, total, hasEnded, reminders, unpricedModels } = view.cost;
    const difference = advice && reading && lampDifference(
      advice,
      reading,
      reminders.some(({ showing }) => showing)
    );
    const [headline, detail] = advice ? adviceWords(advice, hasEnded) : ["Cannot tell.", `No reading, because ${reason}.`];
    return h(
      `section.card.verdict.${advice?.restart ? "restart" : ""}`,
      {},
      h(
        "div",
        {},
        h("h3", {}, headline),
        h("p", {}, detail),
        reading && h(
          "p.meta",
          {},
          h(`span.badge.${reading.lamp}`, {}, LAMPS[reading.lamp]),
          ` ${lampMeaning(reading, epoch)}. ${difference ?? ""}`
        )
      ),
      h(
        "div.actions",
        {},
        view.handoffCommand && h(
          advice?.restart ? "button.primary" : "button",
          { onclick: () => copy(view.handoffCommand, COPIED) },
          "Copy handoff command"
        ),
        total.usage.calls > 0 && h(
          "button",
          { onclick: ({ currentTarget }) => editPrices(id, unpricedModels, currentTarget) },
          view.ownPrice ? "Edit your prices" : "Edit prices"
        )
      )
    );
  }
  function figures(cost) {
    const { total, context, reading, advice, model } = cost;
    const [sum, parts] = spentWords(cost);
    return [
      total.usage.calls > 0 && figure("Spent", sum, `${plural(total.usage.calls, "call")}, ${parts}`),
      context && reading && figure("Context", tokens(context.tokens), `${tokens(reading.B)} after a restart`),
      advice && [
        figure(
          "Next call",
          advice.nextCallUsd === null ? "No price" : dollars(advice.nextCallUsd),
          model ?? "Model unknown"
        ),
        figure("Cache", ...cacheWords(advice))
      ]
    ];
  }
  function cacheWords({ cache, cacheColdAt }) {
    if (cache === "unknown") return ["Unknown", "Taken to be warm"];
    if (cache === "cold") return ["Cold", "The next call writes it again"];
    return ["Warm", `Cold in ${age((Date.parse(cacheColdAt ?? "") - state.now) / 1e3)}`];
  }

  // src/surfaces/dsh/messages.ts
  var PACKAGE = "session-observer-dsh";
  var CHANNEL = "/session-observer";

  // src/surfaces/dashboard/page/cost/chart-width.ts
  function drawWithCharts(root, content) {
    drawInto(root, content());
    const width = root.querySelector(".chart")?.clientWidth || state.chartWidth;
    if (width === state.chartWidth) return;
    state.chartWidth = width;
    drawInto(root, content());
  }

  // src/surfaces/dsh/client/mount.ts
  var CLOCK_MS = 5e3;
  function guarded(action) {
    try {
      return action();
    } catch (error) {
      return void console.error(PACKAGE, error);
    }
  }
  function mount(host, content) {
    const shadow = host.shadowRoot ?? host.attachShadow({ mode: "open" });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(
      ':root{color-scheme:light dark;--page: light-dark(#f5f6f8, #111419);--card: light-dark(#fff, #1a1e26);--line: light-dark(#dfe2e8, #2e3441);--ink: light-dark(#1a1e27, #e7eaf0);--faint: light-dark(#596171, #9ba4b5);--accent: light-dark(#2f57d0, #88a6ff);--on-accent: light-dark(#fff, #111419);--green: light-dark(#16713f, #5ccb8c);--amber: light-dark(#925600, #f0b551);--red: light-dark(#b92626, #ff8a84);--violet: light-dark(#7a48c2, #c09cf5);--mono: .8125rem/1.5 ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace}:root[data-theme=light]{color-scheme:light}:root[data-theme=dark]{color-scheme:dark}*{box-sizing:border-box;margin:0;min-width:0;scrollbar-color:color-mix(in srgb,var(--faint) 45%,transparent) transparent;scrollbar-width:thin}body{background:var(--page);color:var(--ink);font:.875rem/1.5 Inter,system-ui,sans-serif;overflow-wrap:anywhere}h1,h2,h3{font-size:.9375rem;font-weight:600}strong,b{font-weight:600}a{color:inherit;text-decoration:none}:focus-visible{outline:2px solid var(--accent);outline-offset:1px}button,select,input{font:inherit;color:inherit;accent-color:var(--accent)}button,select,input:is([type=search],[type=text],[type=date]),dialog input{padding:5px 12px;border:1px solid var(--line);border-radius:7px;background:var(--card)}button{flex:none;font-weight:500;white-space:nowrap;cursor:pointer}button:hover{border-color:var(--faint)}button.primary{border-color:var(--accent);background:var(--accent);color:var(--on-accent)}button.quiet{padding-inline:8px;border-color:transparent;background:none;color:var(--faint)}button.quiet:hover{color:var(--ink)}button[aria-disabled=true]{opacity:.45;pointer-events:none}button[aria-pressed=true]{background:color-mix(in srgb,var(--accent) 12%,transparent);color:var(--accent)}button.more{justify-self:start;padding:2px 0;color:var(--accent);font-size:.8125rem}select{max-width:100%;text-overflow:ellipsis}a.link{color:var(--accent)}a.link:hover{text-decoration:underline}mark{border-radius:3px;background:color-mix(in srgb,#f5b400 35%,transparent);color:var(--ink)}pre,code{font:var(--mono)}pre{padding:8px 10px;border-radius:6px;background:color-mix(in srgb,var(--faint) 10%,transparent);white-space:pre-wrap;tab-size:4}.text{overflow:hidden;text-overflow:ellipsis;white-space:nowrap}.text:has(>bdi){direction:rtl}.loading{animation:appear .3s steps(1)}@keyframes appear{0%{opacity:0}}time,.meta{color:var(--faint);font-size:.8125rem;font-weight:400}.card{padding:14px 16px;border:1px solid var(--line);border-radius:10px;background:var(--card)}.title,.actions{display:flex;flex-wrap:wrap;align-items:center;gap:8px}.empty{padding:40px 16px;color:var(--faint);text-align:center}.banner{padding:8px 12px;border-radius:7px;background:color-mix(in srgb,var(--amber) 13%,var(--card))}.badge{flex:none;max-width:100%;padding:1px 8px;border-radius:10px;font-size:.75rem;font-weight:600;background:color-mix(in srgb,var(--tone, var(--faint)) 11%,transparent);color:var(--tone, var(--faint))}.green,.completed,[data-state=live]{--tone: var(--green)}.amber,.waiting,.interrupted,[data-state=silent]{--tone: var(--amber)}.red,.failed,[data-state=lost],[data-state=stale]{--tone: var(--red)}.busy,.open{--tone: var(--accent)}dialog{width:min(400px,94vw);margin:auto;padding:20px;border:1px solid var(--line);border-radius:12px;background:var(--card);color:inherit}dialog::backdrop{background:#0008}dialog>*+*{margin-top:8px}dialog form,dialog .price{display:grid;gap:8px}dialog label{display:grid;grid-template-columns:1fr 180px;align-items:center}dialog .actions{justify-content:end}dialog .problem{color:var(--red)}.notice:not(:empty){position:fixed;inset:auto 16px 20px;width:fit-content;margin:auto;padding:10px 16px;border-radius:8px;background:var(--ink);color:var(--page)}.standing{background:color-mix(in srgb,var(--tone, var(--card)) 7%,var(--card))}.standing>strong{display:block;color:var(--tone);font-size:1.25rem}.figures{display:grid;grid-template-columns:repeat(4,1fr);gap:12px}.figures:empty{display:none}.figures .card{padding-block:10px}.figures dt{color:var(--faint);font-size:.8125rem}:is(.figures,.standing) strong:first-letter{text-transform:uppercase}.figures strong{display:block;color:var(--tone);font-size:1.25rem;line-height:1.3}@container (max-width: 780px){.figures{grid-template-columns:1fr 1fr}}.cost{display:grid;grid-template-columns:1fr 1fr;gap:12px;max-width:1400px}.cost .title{justify-content:space-between}.verdict,.figures,.glossary,.cost>p{grid-column:1 / -1}.verdict{display:flex;flex-wrap:wrap;align-items:center;justify-content:space-between;gap:12px}.verdict.restart{border-color:var(--accent)}.verdict h3{font-size:1.25rem;line-height:1.35}.verdict .meta{margin-top:6px}.buckets .actions{margin-block:-4px 4px}.pager{margin-block:-6px;color:var(--faint);font-size:.8125rem}.chart{margin-top:6px;overflow:hidden}.chart svg,.shares{display:block}.chart text,.axes text{fill:var(--tone, var(--faint));font-size:.75rem}.axes line{stroke:var(--line)}.mark line{stroke:var(--tone, var(--faint));stroke-dasharray:2 3}.cheap{fill:var(--green);opacity:.08}path{fill:none;stroke-width:2;stroke-linejoin:round}path.main{stroke:var(--accent)}path.what-if{stroke:var(--violet);stroke-width:2.5}path.ghost{stroke:var(--faint);stroke-dasharray:5 4}path.area{fill:var(--accent);opacity:.1}path.baseline{stroke:var(--faint);stroke-width:1.25}path.projection{stroke:var(--accent);stroke-dasharray:2 4}path.miss{stroke:var(--red);stroke-width:2.5}.now :is(circle,path){fill:var(--tone, var(--faint));stroke:var(--card);stroke-width:2}.now text{fill:var(--ink);stroke:var(--card);stroke-width:3;font-weight:600;paint-order:stroke}.legend{display:flex;flex-wrap:wrap;gap:2px 14px;margin-top:6px;color:var(--faint);font-size:.75rem}.legend span{display:flex;align-items:center;gap:5px}.shares{margin-top:10px;border-radius:5px}.shares rect{stroke:var(--card);stroke-width:2}.share-0{fill:var(--faint)}.latest,.share-1{fill:var(--accent)}.share-2{fill:var(--violet)}.share-3{fill:color-mix(in srgb,var(--accent) 35%,var(--card))}.tree{max-height:300px;margin-top:10px;padding:2px 4px 2px 2px;overflow-y:auto}.tree,.tree ul{list-style:none}.tree ul{padding-left:16px}.node{display:flex;align-items:center;gap:6px;min-height:26px}.node .name{display:flex;flex:1;align-items:center;gap:7px}.node input{flex:none}.node .fold{flex:none;width:22px;padding:0}.node.fixed{padding-left:28px;color:var(--faint)}.size{flex:none;width:42px;font-variant-numeric:tabular-nums;text-align:right}.rent>*+*{margin-top:14px}.bar p:first-child{display:flex;justify-content:space-between}.bar{--fill: var(--accent)}.bar.hot{--fill: var(--amber)}progress{display:block;width:100%;height:8px;margin:4px 0;overflow:hidden;border:0;border-radius:4px;background:var(--line);appearance:none}progress::-webkit-progress-bar{background:none}progress::-webkit-progress-value{background:var(--fill)}progress::-moz-progress-bar{background:var(--fill)}.glossary summary{font-weight:600;cursor:pointer}.glossary dl{display:grid;grid-template-columns:90px 1fr;gap:6px 12px;margin:10px 0}.glossary dt{font-weight:600}@container (max-width: 780px){.cost{grid-template-columns:1fr}.history,.rent,.glossary{order:1}}:host{display:block;color:var(--ink);font-size:.875rem;line-height:1.5;overflow-wrap:anywhere}.tab{padding:16px 20px;container-type:inline-size}.tab .cost{margin:auto}.dock{display:flex;justify-content:center;padding-top:4px}.pill{display:flex;align-items:center;gap:8px;padding:2px 12px 2px 3px;border-radius:14px;font-size:.8125rem}[popover]{inset:auto auto var(--above) clamp(8px,var(--centre) - 220px,100vw - 448px);width:min(440px,100vw - 16px);color:inherit;box-shadow:0 8px 30px #0003}[popover] .figures{grid-template-columns:1fr 1fr;gap:8px;margin-top:10px}:host([data-theme="dark"]){--card: #232324;--line: #38383a}\n'.replace(/:root(\[[^\]]+\])?/g, (_, attribute) => attribute ? `:host(${attribute})` : ":host")
    );
    shadow.adoptedStyleSheets = [sheet];
    const root = document.createElement("div");
    shadow.replaceChildren(root);
    const draw = () => guarded(() => {
      state.now = Date.now();
      host.dataset.theme = document.body.hasAttribute("data-ds-dark-theme") ? "dark" : "light";
      drawWithCharts(root, content);
    });
    const theme = new MutationObserver(draw);
    theme.observe(document.body, { attributeFilter: ["data-ds-dark-theme"] });
    const size = new ResizeObserver(() => requestAnimationFrame(draw));
    size.observe(root);
    changes.addEventListener("change", draw);
    const clock = setInterval(() => document.hidden || refresh(), CLOCK_MS);
    draw();
    root.querySelector(".tab")?.scrollIntoView();
    return () => {
      theme.disconnect();
      size.disconnect();
      changes.removeEventListener("change", draw);
      clearInterval(clock);
    };
  }

  // src/surfaces/dsh/client/pill.ts
  var remote2 = new Remote();
  function pill(id) {
    const { cost } = remote2.want(id, state.pulse, () => get("cost", { id })).value ?? {};
    if (!cost?.advice || !cost.reading) return void 0;
    const [verdict2, reason] = adviceWords(cost.advice, false);
    const { lamp } = cost.reading;
    return h(
      "div.dock",
      {},
      h(
        "button.pill",
        { popovertarget: "figures", onclick: placeAbove },
        h(`span.badge.${lamp}`, {}, LAMPS[lamp]),
        verdict2,
        h("span.meta", {}, spentWords(cost)[0])
      ),
      h(
        "div.card",
        { id: "figures", popover: true },
        h("h3", {}, verdict2),
        h("p", {}, reason),
        h("dl.figures", {}, figures(cost))
      )
    );
  }
  function placeAbove({ currentTarget: button }) {
    const { top, left, width } = button.getBoundingClientRect();
    const { style } = button.getRootNode().host;
    style.setProperty("--above", `${innerHeight - top + 8}px`);
    style.setProperty("--centre", `${left + width / 2}px`);
  }

  // src/surfaces/dsh/client/main.ts
  var SLOTS = [
    [
      "conversation.view",
      (id) => h("div.tab", {}, costView(id, String(state.pulse)), h("p.notice", { role: "status" }, state.notice))
    ],
    ["conversation.composer.dock", pill]
  ];
  function apply({ slots, connection }, react) {
    useTransport(async (method, name, input) => {
      const sessionId = "id" in input ? String(input.id).replace(/^dsh:/, "") : "";
      const { value: outcome } = await connection.rpc.call(CHANNEL, "ask", {
        route: `${method} /api/${name}`,
        input,
        sessionId
      });
      if (!outcome) throw new Error("DeepSeek Harness does not answer.");
      if ("problem" in outcome) throw new Refusal(outcome.problem);
      return outcome.value;
    });
    for (const [name, draw] of SLOTS) {
      const entry = { name, id: PACKAGE, order: 50, label: () => "Cost" };
      slots.inject(name, () => guarded(() => slots.register(entry, componentOf(react, draw))));
    }
  }
  function componentOf({ createElement, useEffect, useRef }, draw) {
    return ({ sessionId, useSession }) => {
      const ref = useRef(null);
      const isRunning = useSession?.((session) => session.running);
      useEffect(
        () => guarded(() => ref.current ? mount(ref.current, () => draw(`dsh:${sessionId}`)) : void 0),
        [sessionId]
      );
      useEffect(() => guarded(refresh), [isRunning]);
      return createElement("div", { ref, "data-plugin": PACKAGE });
    };
  }
  guarded(
    () => __ModuleLoader__.load({
      id: PACKAGE,
      factory: (require2) => ({
        inject: ["slots", "connection"],
        apply: (context) => guarded(() => apply(context, require2("react")))
      })
    })
  );
})();
