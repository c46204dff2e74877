/* Built from src/ by build.mjs. Do not edit. */

// src/surfaces/dashboard/page/api.ts
var Refusal = class extends Error {
};
var token = new URLSearchParams(location.search).get("token") ?? "";
function addressOf(name, query = {}) {
  return `/api/${name}?${new URLSearchParams({ ...query, token })}`;
}
function get(name, query) {
  return ask(addressOf(name, query));
}
function post(name, body) {
  return ask(addressOf(name), { method: "POST", body: JSON.stringify(body) });
}
async function ask(address, init) {
  const response = await fetch(address, init);
  if (response.ok) return response.json();
  const { message, hint } = await response.json();
  throw new Refusal(`${message} ${hint}`);
}

// src/surfaces/dashboard/page/dom.ts
var SVG_TAGS = /* @__PURE__ */ new Set(["svg", "g", "path", "line", "rect", "circle", "text"]);
var LISTENERS = ["onclick", "oninput", "onchange", "onkeydown"];
function h(tag, attributes = {}, ...children) {
  const [name = "", ...classes] = tag.split(".");
  const element = SVG_TAGS.has(name) ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function" || key === "indeterminate") Object.assign(element, { [key]: value });
    else if (value === void 0) continue;
    else if (typeof value !== "boolean" || key.startsWith("aria-")) element.setAttribute(key, String(value));
    else if (value) element.setAttribute(key, "");
  }
  element.append(...flatten(children));
  return element;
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
    if (old.type === "range") old.value = wanted.getAttribute("value") ?? "";
  }
  patchChildren(old, [...wanted.childNodes]);
}
function identityOf(node) {
  if (!(node instanceof Element)) return "";
  return [node.nodeName, [...node.classList].find((name) => name !== "primary"), node.getAttribute("data-key")].join();
}
function flatten(children) {
  return children.flatMap((child) => Array.isArray(child) ? flatten(child) : child || []);
}

// src/sessions/made-up-name.ts
function madeUpName(runtime, sessionId, cwd) {
  return [cwd?.split(/[\\/]/).findLast(Boolean), runtime.split("-")[0], sessionId.slice(-4)].filter(Boolean).join("-");
}

// src/features/status/row-label.ts
function rowLabelOf({ name, title, runtime, sessionId, cwd }) {
  if (!title) return name;
  return name === title || name === madeUpName(runtime, sessionId, cwd) ? title : `${name}: ${title}`;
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

// src/surfaces/dashboard/page/prose.ts
function prose(text) {
  const blocks = [{ fence: "", lines: [] }];
  for (const line of printable(text).trim().split("\n")) {
    const open = blocks.at(-1)?.fence;
    const fence = /^ {0,12}(`{3,})[^`]*$/.exec(line)?.[1];
    if (fence && (!open || fence.length >= open.length && line.trim() === fence))
      blocks.push({ fence: open ? "" : fence, lines: [] });
    else blocks.at(-1)?.lines.push(line);
  }
  return h(
    "div.prose",
    {},
    blocks.map(({ fence, lines }) => fence ? h("pre", {}, lines.join("\n")) : inline(lines.join("\n")))
  );
}
function timeOf(timestamp) {
  const date = new Date(timestamp ?? NaN);
  if (Number.isNaN(date.getTime())) return void 0;
  const isToday = date.toDateString() === (/* @__PURE__ */ new Date()).toDateString();
  return h("time", {}, date.toLocaleString([], { dateStyle: isToday ? void 0 : "medium", timeStyle: "short" }));
}
function inline(text) {
  return text.split(/(`[^`\n]{1,300}`|\*\*[^*\n]{1,300}\*\*)/).map((part, at) => {
    if (at % 2 === 0) return part;
    return part.startsWith("`") ? h("code", {}, part.slice(1, -1)) : h("strong", {}, part.slice(2, -2));
  });
}

// src/surfaces/dashboard/page/store.ts
var TABS = ["conversation", "turns", "cost"];
var newChoices = () => ({ toggledFolders: /* @__PURE__ */ new Set() });
var state = {
  choices: newChoices(),
  connection: "polling",
  showsEnded: false,
  showsTools: false,
  filter: "",
  notice: ""
};
var changes = new EventTarget();
var shownRoute = "";
var shownStep;
var fetched = "";
var pending = "none";
function update(change) {
  Object.assign(state, change);
  changes.dispatchEvent(new Event("change"));
}
function reload(change) {
  update(change);
  return refresh();
}
function choose(change) {
  return reload({ choices: { ...state.choices, ...change } });
}
function route() {
  const given = new URLSearchParams(location.hash.slice(1));
  const usual = state.overview?.kind === "demo" ? "cost" : "conversation";
  const tab = TABS.find((each) => each === given.get("tab")) ?? usual;
  return {
    id: given.get("id") ?? state.row?.id ?? state.overview?.playback?.id ?? state.overview?.sessions[0]?.id,
    tab
  };
}
function linkTo(id, tab) {
  return `#${new URLSearchParams({ id, tab })}`;
}
async function refresh() {
  if (pending !== "none") {
    pending = "again";
    return;
  }
  do {
    pending = "running";
    await load().catch(() => update({ connection: "lost" }));
  } while (pending !== "running");
  pending = "none";
}
async function load() {
  state.overview = await get("sessions", { all: String(state.showsEnded) });
  if (state.connection === "lost") state.connection = "polling";
  const { id, tab } = route();
  const listed = state.overview.sessions.find((row2) => row2.id === id);
  const kept = state.row && state.row.id === id ? { ...state.row, status: "ended", waitingFor: null } : void 0;
  if (id !== void 0 && !listed && !kept && !state.showsEnded) {
    state.showsEnded = true;
    return load();
  }
  if (id !== state.row?.id) state.choices = newChoices();
  if (shownRoute !== `${id} ${tab}`)
    update({ row: listed ?? kept, detail: void 0, choices: { ...state.choices, skipped: void 0 } });
  state.row = listed ?? kept;
  shownRoute = `${id} ${tab}`;
  const wanted = [shownRoute, state.row?.revision, state.showsTools, state.choices.asked].join();
  if (id !== void 0 && (tab === "cost" || wanted !== fetched))
    state.detail = await detailOf(id, tab).catch(problemOf);
  fetched = wanted;
  update({});
}
async function detailOf(id, tab) {
  const { choices, overview, showsTools } = state;
  if (tab === "cost") {
    const asked = choices.trial ? post("what-if", { id, choice: choices.trial }) : get(tab, { id });
    return { tab, data: await asked };
  }
  const hasPlayed = overview?.playback?.step !== shownStep;
  shownStep = overview?.playback?.step;
  const query = { id, skip: hasPlayed ? "" : String(choices.skipped ?? ""), tools: String(showsTools) };
  const log = tab === "turns" ? { tab, data: await get(tab, query) } : { tab, data: await get(tab, query) };
  choices.skipped = log.tab === "turns" ? log.data.totalTurns - log.data.turns.length : log.data.earlier;
  return log;
}
function problemOf(error) {
  if (!(error instanceof Refusal)) throw error;
  return { tab: "problem", data: state.row?.revision === "" ? "This session has no transcript yet." : error.message };
}

// src/surfaces/dashboard/page/conversation.ts
var EARLIER = 40;
var ENDINGS = { completed: "\u2713", error: "\u2715", pending: "\u2026" };
function conversation({ entries, earlier, warnings }) {
  return h(
    "div.log",
    {},
    earlierButton(earlier),
    warnings.map((warning) => h("p.banner", {}, oneLine(warning))),
    entries.map(entryOf),
    entries.length === 0 && h("p.empty", {}, "Nothing has been said yet.")
  );
}
function earlierButton(count) {
  const onclick = () => choose({ skipped: Math.max(0, count - EARLIER), asked: (state.choices.asked ?? 0) + 1 });
  return count > 0 && h("button.earlier", { onclick }, `Show earlier (${count} more)`);
}
function entryOf(entry) {
  const { kind, role, text, status = "pending", recordIndex, timestamp } = entry;
  if (kind === "tool_call")
    return h(
      `p.tool.${status}`,
      { "data-key": recordIndex },
      h("b", { role: "img", "aria-label": status }, ENDINGS[status]),
      oneLine(text)
    );
  return h(
    `article.message.${role}`,
    { "data-key": recordIndex },
    h("h3", {}, speakerOf(entry), timeOf(timestamp)),
    prose(kind === "ask_user" ? text.replace(/^\[[^\]\n]*\] /gm, "") : text)
  );
}
function speakerOf({ role, kind, origin, displayRole }) {
  if (origin === "terminal") return "Terminal";
  if (role === "assistant") return kind === "ask_user" ? "Agent asks" : "Agent";
  if (origin === "parent-agent") return "Parent agent";
  if (origin === "automatic-control") return "Automatic message";
  return displayRole === "queued-user" ? "User, in mid-turn" : "User";
}
function toolsOption() {
  const onchange = () => {
    update({ showsTools: !state.showsTools });
    return choose({ skipped: state.choices.skipped === 0 ? 0 : void 0 });
  };
  return h("label.option", {}, h("input", { type: "checkbox", checked: state.showsTools, onchange }), "Tool calls");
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
function lampMeaning({ u, br, lamp }, calls) {
  if (br === null) return "too few calls to judge";
  const place = `${plural(calls, "call")} so far, and in the long run a restart about every ${Math.round(calls / u)} costs least`;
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
function spentWords({ total, spendUsd, subagents, isLowerBound }) {
  const { usage } = total;
  const sum = total.spendUsd === null ? `${tokens(usage.input + usage.output + usage.cacheRead + usage.cacheWrite)} tokens` : dollars(total.spendUsd);
  const paying = subagents.filter((each) => each.usage.calls > 0).length;
  const parts = total.spendUsd === null || spendUsd === null ? `, with ${plural(paying, "subagent")}` : `: ${dollars(spendUsd)} its own and ${dollars(total.spendUsd - spendUsd)} by ${plural(paying, "subagent")}`;
  return [
    `${isLowerBound ? "at least " : ""}${sum}`,
    `${total.spendUsd === null ? "with no price" : "at API prices"}${paying > 0 ? parts : ""}`
  ];
}
function dueMeaning({ reason }) {
  return reason === "small-saving" ? "It is past 100%, but a restart would save too little." : "A restart is advised past 100%.";
}

// src/io/failure.ts
function errorMessage(error) {
  return error instanceof Error ? error.message : String(error);
}

// src/surfaces/dashboard/page/tree.ts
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

// src/surfaces/dashboard/page/buckets.ts
var OPEN_UP_TO = 30;
var SHOWN_TOOLS = 8;
function bucketsCard({ cost, whatIf, cwd }) {
  const { buckets } = whatIf ?? cost;
  if (!buckets) return false;
  const saved = { excluded: cost.excluded, included: cost.included };
  const { trial } = state.choices;
  const isChosen = saved.excluded.length + saved.included.length > 0;
  const apply = (choice) => post("baseline", { id: cost.id, choice }).then(
    () => choose({ trial: void 0 }),
    (error) => update({ notice: errorMessage(error) })
  );
  const reset = () => trial ? choose({ trial: void 0 }) : isChosen && apply({ excluded: [], included: [] });
  const startsOpen = buckets.resources.length <= OPEN_UP_TO;
  const rowsOf = (branch2) => {
    const isOpen = startsOpen !== state.choices.toggledFolders.has(branch2.path);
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
        h("button", { "aria-disabled": !trial && !isChosen, onclick: reset }, "Reset"),
        h(
          trial ? "button.primary" : "button",
          { "aria-disabled": !trial, onclick: () => trial && apply(trial) },
          "Apply"
        )
      )
    ),
    h(
      "p.meta",
      { role: "status" },
      whatIf?.advice && whatIf.reading && cost.reading ? `What if: a restart loads ${tokens(whatIf.reading.B)} instead of ${tokens(cost.reading.B)}. ${adviceWords(whatIf.advice, whatIf.hasEnded)[1]}` : "Untick what a new session would not need, to redraw the curve."
    ),
    shares(buckets),
    h("ul.tree", {}, treeOf(buckets.resources, cwd).map(rowsOf), buckets.tools.slice(0, SHOWN_TOOLS).map(toolRow))
  );
}
function row(branch2, isOpen, saved) {
  const { path, name, leaves, children } = branch2;
  const selected = leaves.filter((leaf) => leaf.selected).length;
  const worst = leaves.find(({ lamp }) => lamp === "red") ?? leaves.find(({ lamp }) => lamp === "amber");
  const toggle = () => {
    const { toggledFolders } = state.choices;
    if (!toggledFolders.delete(path)) toggledFolders.add(path);
    update({});
  };
  const tick = (isSelected) => {
    const trial = ticked(state.choices.trial ?? saved, branch2, isSelected);
    for (const leaf of leaves) leaf.selected = isSelected;
    return choose({ trial: JSON.stringify(trial) === JSON.stringify(saved) ? void 0 : trial });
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
function shares({ floor, resources, tools, conversation: conversation2 }) {
  const sum = (parts2) => parts2.reduce((total2, part) => total2 + part.tokens, 0);
  const parts = [
    ["First call", floor],
    ["Files and skills", sum(resources)],
    ["Tool output", sum(tools)],
    ["Talk and re-reads", conversation2]
  ];
  const total = floor + sum(resources) + sum(tools) + conversation2;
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

// src/surfaces/dashboard/page/chart.ts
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

// src/surfaces/dashboard/page/curve.ts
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

// src/surfaces/dashboard/page/glossary.ts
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

// src/surfaces/dashboard/page/history.ts
function historyCard({ history, cost }, width) {
  const latest = history.length - 1;
  const epoch = Math.min(state.choices.epoch ?? latest, latest);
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

// src/features/cost/prices/newer-models.ts
var anthropic = (input, output, cacheRead) => ({
  usd: [input, output, cacheRead, 1.25 * input, 2 * input]
});
var openAi = (input, output, cacheRead) => [
  { usd: [input, output, cacheRead, 1.25 * input, 1.25 * input] },
  { usd: [2 * input, 1.5 * output, 2 * cacheRead, 2.5 * input, 2.5 * input], above: 272e3 }
];
var PRICES_DATED = "2026-12-26";
var NEWER_MODELS = [
  ["claude-fable-5-2 claude-mythos-5-2", anthropic(8, 40, 0.2)],
  ["claude-mythos-5-1", anthropic(10, 50, 0.25)],
  ["claude-mythos-5", anthropic(10, 50, 1)],
  ["claude-opus-5-6", anthropic(4, 20, 0.2)],
  ["claude-sonnet-5-6", anthropic(2, 10, 0.1)],
  ["gpt-6-3-astra gpt-6-2-astra", ...openAi(8, 40, 0.4)],
  ["gpt-6-2-sol", ...openAi(2, 10, 0.1)],
  ["gpt-5-3-codex-spark", { usd: [1.75, 14, 0.175, 1.75, 1.75] }]
];

// src/features/cost/prices/list-prices.ts
var TIER_FACTORS = [
  ["fast", /opus-4-[67]/, 6],
  ["fast", /./, 2],
  ["priority", /^gpt-5-5/, 2.5],
  ["priority", /./, 2],
  ["flex", /./, 0.5]
];
var TABLE = [...NEWER_MODELS, ...GENERATED_MODELS];
var rulesByModel = /* @__PURE__ */ new Map();
function pricedModels() {
  return TABLE.map(([names]) => names.split(" ", 1).join()).sort();
}
function listPrice(model, { at, promptTokens = 0, tier } = {}) {
  const found = rulesOf(model).findLast(({ rule }) => promptTokens > (rule.above ?? -1) && isInForce(rule, at));
  return found && (tier === "priority" && found.rule.above ? found.price : atTier(found.price, model, tier));
}
function atTier(price, model, tier) {
  if (!tier) return price;
  const factor = TIER_FACTORS.find(([name, models]) => name === tier && models.test(plainId(model)))?.[2] ?? 1;
  const { input, output, cacheRead, cacheWrite, cacheWriteHour } = price;
  return priceOf([input, output, cacheRead, cacheWrite, cacheWriteHour], factor);
}
function rulesOf(model) {
  let found = rulesByModel.get(model);
  if (!found) {
    const id = ` ${plainId(model)} `;
    const [, ...rules] = TABLE.find(([names]) => ` ${names} `.includes(id)) ?? [""];
    found = rules.map((rule) => ({ rule, price: priceOf(rule.usd) }));
    rulesByModel.set(model, found);
  }
  return found;
}
function isInForce({ from, hours }, at) {
  if (!from && !hours) return true;
  const time = at ?? (/* @__PURE__ */ new Date()).toJSON();
  const clock = time.slice(11, 16);
  return time >= (from ?? "") && (!hours || clock >= hours[0] && clock < hours[1]);
}
function priceOf([input, output, cacheRead, cacheWrite, cacheWriteHour], factor = 1) {
  return {
    input: input * factor,
    output: output * factor,
    cacheRead: cacheRead * factor,
    cacheWrite: cacheWrite * factor,
    cacheWriteHour: cacheWriteHour * factor
  };
}

// src/surfaces/dashboard/page/prices.ts
var FIELDS = [
  ["input", "Input"],
  ["output", "Output"],
  ["cacheRead", "Cache read"],
  ["cacheWrite", "Cache write"],
  ["cacheWriteHour", "Cache write, for an hour"]
];
function editPrice(model, own) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  const inputs = FIELDS.map(
    ([name]) => Object.assign(document.createElement("input"), {
      name,
      type: "number",
      step: "any",
      min: "0",
      required: !name.startsWith("cacheWrite")
    })
  );
  const fill = (price) => FIELDS.forEach(([name], at) => Object.assign(inputs[at] ?? {}, { value: price?.[name] ?? "" }));
  const problem = h("p.problem", { role: "alert" });
  const save = (price) => post("price", { model, price }).then(
    () => {
      dialog.close();
      return refresh();
    },
    (error) => {
      problem.textContent = errorMessage(error);
    }
  );
  const onsubmit = (event) => {
    event.preventDefault();
    return save(
      Object.fromEntries(inputs.filter(({ value }) => value).map(({ name, value }) => [name, Number(value)]))
    );
  };
  const presets = h(
    "select",
    { onchange: ({ currentTarget }) => fill(listPrice(currentTarget.value)) },
    h("option", { value: "" }, "Choose a model"),
    pricedModels().map((name) => h("option", {}, name))
  );
  fill(own ?? listPrice(model));
  dialog.append(
    h(
      "form",
      { onsubmit },
      h("h2", { id: "price-title" }, `Prices of ${oneLine(model)}`),
      h("p.meta", {}, `In dollars for a million tokens. The list prices are dated ${PRICES_DATED}.`),
      FIELDS.map(([, label], at) => h("label", {}, label, inputs[at])),
      h("label", {}, "Copy from", presets),
      problem,
      h(
        "div.actions",
        {},
        own && h("button", { type: "button", onclick: () => save(null) }, "Forget mine"),
        h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
        h("button.primary", {}, "Save")
      )
    )
  );
  dialog.setAttribute("aria-labelledby", "price-title");
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
}

// src/surfaces/dashboard/page/rent.ts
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

// src/surfaces/dashboard/page/cost.ts
var NOTICE_MS = 6e3;
function costView(view, chartWidth2) {
  const { cost } = view;
  return h(
    "div.cost",
    {},
    verdict(view),
    h("dl.figures", {}, figures(cost)),
    [...cost.notes, ...cost.quota.map((each) => quotaLine(each))].map((note) => h("p.meta", {}, oneLine(note))),
    cost.reading ? [curveCard(view, chartWidth2), historyCard(view, chartWidth2), bucketsCard(view), rentCard(cost)] : view.history.length > 0 && historyCard(view, chartWidth2),
    glossary()
  );
}
function verdict(view) {
  const { reading, advice, reason, epoch, model, hasEnded, reminders } = view.cost;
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
        ` ${lampMeaning(reading, epoch.calls)}. ${difference ?? ""}`
      )
    ),
    h(
      "div.actions",
      {},
      h(
        advice?.restart ? "button.primary" : "button",
        { onclick: () => copy(view.handoffCommand) },
        "Copy handoff command"
      ),
      model && h(
        "button",
        { onclick: () => editPrice(model, view.ownPrice) },
        view.ownPrice ? "Edit your prices" : "Edit prices"
      )
    )
  );
}
function figures(cost) {
  const { total, context, reading, advice, model } = cost;
  const figure = (label, value, note) => h("div.card", {}, h("dt", {}, label), h("dd", {}, h("strong", {}, value), h("span.meta", {}, oneLine(note))));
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
  return ["Warm", `Cold in ${age((Date.parse(cacheColdAt ?? "") - (state.overview?.now ?? 0)) / 1e3)}`];
}
async function copy(command) {
  try {
    await navigator.clipboard.writeText(command);
  } catch {
    return void prompt("Copy this command:", command);
  }
  update({ notice: "Copied. Run it, clear the session, and ask the new one to load the handoff." });
  setTimeout(() => update({ notice: "" }), NOTICE_MS);
}

// src/surfaces/dashboard/page/playback.ts
var SPEEDS = [1, 5, 20, 100, 500];
var HELD_MS = 700;
var sought = { step: 0, at: 0 };
function playbackBar({ step, steps, speed, playing }, now) {
  const set2 = (change) => post("playback", change).then(refresh, refresh);
  const seek = (wanted) => {
    sought = { step: wanted, at: Date.now() };
    return set2({ step: wanted });
  };
  const playLabel = step === steps ? "Again" : "Play";
  const speeds = [.../* @__PURE__ */ new Set([...SPEEDS, speed])].sort((a, b) => a - b);
  return h(
    "div.playback",
    { role: "group", "aria-label": "Playback" },
    h("button.play", { onclick: () => set2({ playing: !playing }) }, playing ? "Pause" : playLabel),
    h("input", {
      type: "range",
      min: 1,
      max: steps,
      value: Date.now() - sought.at < HELD_MS ? sought.step : step,
      "aria-label": "Seek",
      oninput: ({ currentTarget }) => seek(Number(currentTarget.value))
    }),
    h("span.place", {}, `${step} / ${steps}`, h("time", {}, ` \xB7 ${new Date(now).toLocaleTimeString()}`)),
    h(
      "select",
      { "aria-label": "Speed", onchange: ({ currentTarget }) => set2({ speed: Number(currentTarget.value) }) },
      speeds.map((each) => h("option", { value: each, selected: each === speed, "data-key": each }, `${each}\xD7`))
    )
  );
}

// src/text/secrets/names.ts
var FOREIGN_NAMES = "\u5BC6\u7801|\u5BC6\u78BC|\u5BC6\u94A5|\u53E3\u4EE4|\u30D1\u30B9\u30EF\u30FC\u30C9|\uBE44\uBC00\uBC88\uD638|[\u041F\u043F]\u0430\u0440\u043E\u043B\u044C|[Cc]ontrase\xF1a";
var NAME_HINT = "secret|pass|pw|psk|token|cred|key|auth|sig|salt|pepper|jwt|bearer|cookie|sess|pat\\b|senha|seed|mnemonic|pin\\b";
var set = (words) => new Set(words.split(" "));
var KINDS_OF_KEY = set(
  "api access private secret signing encryption master auth account license licence subscription service role admin app client shared hmac jwt"
);
var PLAIN_KINDS = set(
  "public pub publishable primary foreign sort partition cache idempotency object row unique lookup host gpg page next continuation cancel sync design color colour theme"
);
var OWNERS = set("db database user admin root smtp mail ftp mysql pg redis proxy");
var POSSIBLE = set(
  "key keys auth authorization sig signature salt pepper jwt bearer cookie pat creds seed tokens secrets"
);
var ABOUT = set(
  "url uri endpoint path file dir name id ids type count length len limit size ttl expiry expires at timeout field env var prefix usage budget required enabled policy ref arn version error label pattern regex format algorithm method mode stdin address fingerprint sha encryption hint prompt"
);

// src/text/secrets/spans.ts
var WORD_START = String.raw`(?:(?<![\w-])|(?<=\\[nrt]))`;

// src/text/secrets/values.ts
var LETTER_RUNS = /[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])/g;
var UNSPEAKABLE = /^[^aeiouy]+$|[^aeiouy]{5}|[jqx][^aeiouypt]|^[a-f]+$/i;
var CODE = /^(?:[{[(!&*@:-]|[\w$.?:>!-]+[([<{]|[A-Za-z_$][\w$]*(?:(?:[?!]?\.|::|->)[A-Za-z_$][\w$]*)+[!?]?$)/;
var PLACE = /^(?:[a-z+]{2,12}:\/\/|[~.]{0,2}\/[\w.-]+(?:\/|$)|[A-Z]:\\)|\.[a-z]{1,5}(?::\d+)*$/;
var QUANTITY = /^[v~^<>=$+-]{0,2}\d[\d.,_:/-]*(?:[A-Za-z%]{0,6}|T[\d:.]+Z?|-[a-z]+\.?\d*)$/;
function isRandom(value, minLength = 16) {
  const signs = value.replace(/[^A-Za-z\d]/g, "");
  if (value.length < minLength || signs.length < minLength / 2 || /\s/.test(value)) return false;
  const words = (value.match(LETTER_RUNS) ?? []).filter((run) => !UNSPEAKABLE.test(run));
  const hasScatteredDigits = (value.match(/[a-z]\d+[a-z]/gi)?.length ?? 0) * 8 > signs.length;
  const isSpoken = words.join("").length >= signs.length * (/[A-Z]{2}[a-z].*[a-z][A-Z]{2}/.test(value) ? 0.8 : 0.6);
  return /[a-z]/i.test(signs) && (hasScatteredDigits || !isSpoken);
}
function isCode(value) {
  if (/^[a-z]+(?:_+[a-z]+){2,}\d?$/.test(value) || /^&?[a-z]+\.[A-Z][A-Za-z]+[{(]/.test(value)) return true;
  if (!CODE.test(value)) return false;
  if ((/[#%^]|\w[@!]\w|\)\w/.test(value) || /^[^(]*\)/.test(value)) && isRandom(value, 10)) return false;
  return !value.split(/[^\w+/-]/).some((part) => isRandom(part, 12));
}
function isPlace(value) {
  return PLACE.test(value) && !value.split(/[\\/.:_-]/).some((part) => /[A-Z]/.test(part) && isRandom(part));
}
function isPasswordLike(value) {
  if (value.length < 6 || /[^!-~]/.test(value) || isPlace(value)) return false;
  if (isRandom(value, /[a-z][A-Z]/.test(value) ? 12 : 16) && !/^[\d.,:TZ+-]+$/.test(value)) return true;
  return /[a-z]/i.test(value) && /[\d!@#%^+$]/.test(value) && !QUANTITY.test(value);
}

// src/text/secrets/assignments.ts
var HINT = new RegExp(`${NAME_HINT}|${FOREIGN_NAMES}`, "gi");
var NAME_START = new RegExp(
  String.raw`(?<=(?:([A-Za-z]{1,20})[ .])?${WORD_START}(?!(?<=\\)[nrt])([\w-]{0,60}))`,
  "y"
);
var CLOSE = String.raw`(?:\\?["'\x60]\]?|\]|\*\*|__)?`;
var TYPE = String.raw`(?::? &?(?:[Ss]tr(?:ing)?|SecretStr|bytes)\??(?= ?=)|\[\d{0,4}\])?`;
var BREAK = String.raw`(?:\r?\n|\\n)[ \t\d→>+-]{0,40}`;
var OPERATOR = new RegExp(
  String.raw`${CLOSE}${TYPE}(?:[ \t]{0,60}(?:=>|[:?]=|<-|=(?![=~])|：)|:-| {0,40}:(?![:=]|//))(?:\*\*(?= ))?[ \t]{0,60}(?:[|>]-?${BREAK}(?<= ))?` + String.raw`|(?<=<[\w:.-]{1,80})>|(?:\\?["'])?,?(?: |${BREAK})?\\?"?[Vv]alue\\?"? {0,8}[:=] ?|"> ?|</key>\s{0,40}<string>`,
  "y"
);
var LOOSE_LINK = new RegExp(
  String.raw`\\?["']\)?(?:,| \|\|| \?\?| or) ?(?:default=)?(?=\\?["'])|(?: \|\|| \?\?| ===?)? ?\(?(?=\\?["'])|${CLOSE} {1,40}\| {1,40}|[是为は] ?` + String.raw`|${CLOSE}(?: (?:for|of|to|on) [^\n:=]{1,40}?| \([^\n)]{1,30}\))?(?:(?: is| was| to| ist| lautet| es)(?: now)?:? |:\s{1,8}(?:\x60{3}\w{0,10}\s{1,2})?)|${CLOSE}[ \t]{1,40}`,
  "y"
);

// src/text/secrets/places.ts
var QUOTE = String.raw`\\?["']`;
var WORD = String.raw`(?<=')[^'\n]{1,300}(?=')|(?<=")(?:(?!\\?")[^\n]){1,300}(?=\\?")|(?<!["'])[^\s"'\x60\\;|<>-][^\s"'\x60\\;|]{0,300}`;
var REST_OF_WORD = String.raw`[^\s"'\x60\\]{1,300}`;
var ARGUMENTS = String.raw`(?:[^\n|;&]|(?<=\\\r?)\n){0,300}?(?<=\s)`;
var GAP = String.raw`(?:[\s\d→+-]|\\n){1,40}`;
var OPERAND = String.raw`(?:"[^"\n]{1,80}"|'[^'\n]{1,80}'|\S{1,200}) `;
var PASSWORD_ARGUMENTS = [
  ["(?:docker|podman|nerdctl|buildah|skopeo|oras|crane|registry|oc|cf|az|fly) login", "-p[ =]"],
  ["mongo(?:sh|dump|restore|export|import)?|cqlsh|cypher-shell|twine upload|couchbase-cli|evil-winrm", "-p "],
  [String.raw`(?:mysql|mariadb)[\w-]{0,10}|7z[az]?|rar|unrar`, "-p"],
  ["redis-cli|valkey-cli|redis-benchmark", "-a "],
  ["sqlcmd|bcp|osql|mosquitto_[ps]ub|ipmitool|zip|unzip", "-P ?"],
  [String.raw`ldap[a-z]{3,6}|security add-[a-z-]{1,20}`, "-w "],
  ["security [a-z]{6}-keychain", "-p "],
  ["ssh-keygen", "-[NP] "],
  ["openssl", "(?:-[kK] |pass:)"],
  ["snmp[a-z]{3,8}", "-[cAX] "],
  ["mc (?:alias set|config host add)", String.raw`http\S{1,200} \S{1,80} `],
  ["gh secret set", "(?:-b|--body)[ =]"],
  ["ConvertTo-SecureString", `(?:-String )?(?=["'])`]
];
var USER_ARGUMENTS = [
  ["curl", "(?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =])", ":"],
  ["https?|xh", "(?:-a |--auth[ =])", ":"],
  ["smbclient|rpcclient", "(?:-U ?|--user=)", "%"],
  ["lftp", "-u ", ","],
  ["sqlplus|expdp|impdp", "", "/"]
];
var program = (names) => ({
  hint: new RegExp(`(?:${names}) `),
  start: String.raw`(?:\b|(?<=\\n))(?:${names}) `
});
var isNoWord = (value) => isPasswordLike(value) && !isCode(value);
var PROGRAM_PLACES = [
  ...PASSWORD_ARGUMENTS.map(([names, flag]) => {
    const { hint, start } = program(names);
    return { hint, before: start + ARGUMENTS + flag };
  }),
  ...USER_ARGUMENTS.map(([names, flag, separator]) => {
    const { hint, start } = program(names);
    const user = String.raw`(?:${QUOTE})?[\w.@\\$-]{0,100}${separator}`;
    return { hint, before: start + ARGUMENTS + flag + user, value: REST_OF_WORD };
  })
];
var ANY_PROGRAM = new RegExp(`\\b(?:${PROGRAM_PLACES.map(({ hint }) => hint.source).join("|")})|\\\\n`);
var PLACES = [
  // Its own flags only: those of `ssh` follow.
  { hint: /sshpass/, before: String.raw`sshpass (?:-v )?-p ?` },
  {
    hint: /htpasswd/,
    before: String.raw`htpasswd (?=[ \w-]{0,20}b)(?:-\w{0,4}n\w{0,4} |(?:-\w{1,5} ){1,3}${OPERAND})${OPERAND}`
  },
  {
    hint: /add_user|change_password|wpa_passphrase|net user/,
    before: `(?:add_user|change_password|wpa_passphrase|net user) ${OPERAND}`,
    isSecret: isNoWord
  },
  {
    hint: /sudo -S|-stdin|chpasswd|with-token|secret (?:put|create)/,
    before: String.raw`(?:echo|printf)(?: -n| '%s')? (?=[^\n|]{1,200}\|[^\n|]{0,200}(?:sudo -S|-stdin|chpasswd|--with-token|secret (?:put|create)))`
  },
  {
    hint: /:\/\/.{0,400}@/,
    before: String.raw`://[^\s:/"']{0,200}:(?!\d+[?#/])`,
    value: String.raw`[^\s/"']{1,200}(?=@)`
  },
  { hint: /:\/\/.{0,400}@/, before: "://", value: String.raw`[\w-]{20,200}(?=:?[\w-]{0,20}@)`, isSecret: isRandom },
  { hint: /@(?:tcp|unix)\(/, before: String.raw`\b\w{1,60}:`, value: String.raw`[^\s"':]{1,200}(?=@(?:tcp|unix)\()` },
  { hint: /oracle:/, before: String.raw`oracle:\w{1,8}:\w{1,60}/`, value: String.raw`[^\s"']{1,200}(?=@)` },
  {
    hint: /hook/,
    before: String.raw`hooks\.slack\.com/[a-z]{1,12}/|discord(?:app)?\.com/api/webhooks/|webhook\.office\.com/webhookb2/|hooks\.zapier\.com/hooks/catch/`,
    value: String.raw`[\w/@-]{12,}`
  },
  {
    hint: /bearer |authorization/i,
    before: String.raw`\b[Bb]earer |(?:uthorization|UTHORIZATION)(?:${QUOTE})?\]? ?[:=,] ?(?:${QUOTE})?[A-Za-z-]{3,14} `,
    value: String.raw`[\w.~+/|:-]{8,}=*`,
    isSecret: (value) => isNoWord(value) || isRandom(value, 12)
  },
  {
    hint: /identified |password |secret /i,
    before: String.raw`\b(?:(?:IDENTIFIED|identified)(?: (?:WITH|with) \w{1,40})? (?:BY |(?:by|AS) (?=${QUOTE}))|(?:PASSWORD|with (?:encrypted )?password|SECRET) (?:FOR \S{1,80} = )?N?(?=\\?'))`
  },
  // The files netrc and pgpass.
  {
    hint: /\blogin\s/,
    before: String.raw`\bmachine\s{1,8}\S{1,200}${GAP}login\s{1,8}\S{1,100}${GAP}password[ \t]{1,8}`
  },
  {
    hint: /:(?:\d{4,5}|\*):/,
    before: String.raw`(?<![\w.*:/-])[\w.*-]{1,100}:(?:[56]4\d\d|\*):[A-Za-z*][\w*-]{0,60}:[\w.@*-]{1,60}:`
  },
  {
    hint: / \/ /,
    before: String.raw`(?:[Ll]og ?in|[Ss]ign in|[Cc]red(?:ential)?s)[^\n/]{1,60} / `,
    isSecret: isNoWord
  },
  // A pair of user and password in code.
  {
    hint: /auth|login|credential|connect/i,
    before: String.raw`(?:[Aa]uth(?:enticate)?|[Ll]ogin|Credentials?|[Cc]onnect(?:ion)?)(?: ?= ?)?\((?:(?:${QUOTE}[^\n"']{1,120}${QUOTE}|[\w$]{1,40}), ?){1,2}(?=${QUOTE})`,
    isSecret: isPasswordLike
  }
];

// src/text/secrets/tokens.ts
var PREFIXES = `sk- sk_ rk_live_ rk_test_ whsec_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- gldt- glrt- glptt- glcbt- gloas- glft-
  glimt- glagent- glsoat- GR1348941 npm_ pypi- rubygems_ CLOJARS_ oy2 hf_ api_org_ gsk_ xai- pplx- r8_ nvapi- csk- fw_ tgp_v1_ tvly- fc-
  lsv2_ ls__ pcsk_ jina_ e2b_ sgp_ AIza GOCSPX- ya29. 1//0 ABSK xoxa- xoxb- xoxc- xoxd- xoxe- xoxe. xoxp- xoxr- xoxs- xapp- SG. xkeysib-
  xsmtpsib- key- re_ mlsn. shpat_ shpca_ shppa_ shpss_ sq0atp- sq0csp- EAAA EAAB EAAC EAAG EAAM dop_v1_ doo_v1_ dor_v1_ hvs. hvb. hvr. dp.st.
  dp.pt. dp.sa. dp.ct. ops_ pscale_ napi_ sbp_ sb_secret_ nfp_ vcp_ vck_ rnd_ fo1_ fm1a_ fm1r_ fm2_ HRKU- AVNS_ dapi dckr_pat_ dckr_oat_ pul- tskey-
  glc_ glsa_ eyJrIjoi sntrys_ sntryu_ NRAK- NRII- NRAA- dt0c01. phx_ squ_ sqp_ sqa_ CCIPAT_ bkua_ bkct_ AKCp cmVmdGtu ATATT ATCTT ATBB lin_api_ lin_oauth_
  ntn_ secret_ figd_ PMAK- CFPAT- pat-na1- pat-eu1- sl. tfp_ fio-u- EZAK EZTK duffel_ shippo_ FLWSECK rdme_ pnu_ p8e- LTAI AKID sha256~ cfut_ cfat_
  AGE-SECRET-KEY-1 sk.eyJ tk-us- ico- dnkey- apify_api_ waka_ xau_ pdl_ access-sandbox- access-production-`.split(
  /\s+/
);
var SHAPES = [
  String.raw`(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b`,
  // JSON web token, Twilio, Airtable, Terraform Cloud, Discord, Mailchimp, Microsoft Entra.
  String.raw`eyJ[\w-]{8,4000}\.[\w-]{8,}\.[\w.-]{3,}[\w-]`,
  String.raw`SK[\da-f]{32}\b`,
  String.raw`pat[A-Za-z\d]{14}\.[\da-f]{64}`,
  String.raw`[A-Za-z\d]{14}\.atlasv1\.[\w=-]{40,}`,
  String.raw`[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}`,
  String.raw`[\da-f]{32}-us\d{1,2}\b`,
  String.raw`[\w~.]{3}\dQ~[\w~.-]{31,34}`
];
var SHAPE = new RegExp(`^(?:${SHAPES.join("|")})`);

// src/features/status/status.ts
var HEADINGS = {
  waiting: "Waiting on you",
  busy: "Busy",
  idle: "Idle",
  ended: "Ended"
};

// src/surfaces/dashboard/page/roster.ts
var MARKS = { waiting: "\u25C6", busy: "\u25B6", idle: "\u25CB", ended: "\u2013" };
function statusBadge({ status, waitingFor }) {
  return h(
    `span.badge.${status}`,
    {},
    `${MARKS[status]} ${HEADINGS[status]}${waitingFor ? `: ${oneLine(waitingFor)}` : ""}`
  );
}
function roster({ sessions, counts, now, kind }) {
  const { filter, showsEnded } = state;
  const shown = sessions.filter(
    ({ name, cwd, id, detail }) => [name, cwd, id, detail].join(" ").toLowerCase().includes(filter.toLowerCase())
  );
  const rows = shown.flatMap((row2, at) => {
    const { status, parent } = row2;
    const opensGroup = !parent && shown.slice(0, at).findLast((other) => !other.parent)?.status !== status;
    const heading = h(
      `h2.group.${status}`,
      { "data-key": status },
      `${MARKS[status]} ${HEADINGS[status]}`,
      h("span", {}, String(counts[status]))
    );
    return [opensGroup && heading, rowOf(row2, now)];
  });
  const toggleEnded = () => reload({ showsEnded: !showsEnded });
  return h(
    "nav.roster",
    { "aria-label": "Sessions", onkeydown: moveFocus },
    kind === "live" && h("input.filter", {
      type: "search",
      placeholder: "Filter sessions",
      "aria-label": "Filter sessions",
      oninput: ({ currentTarget }) => update({ filter: currentTarget.value })
    }),
    rows,
    shown.length === 0 && h("p.empty", {}, filter ? "No session matches." : "No session is running."),
    kind === "live" && counts.ended > 0 && h("button.quiet", { onclick: toggleEnded }, `${showsEnded ? "Hide" : "Show"} ${counts.ended} ended`)
  );
}
function rowOf(row2, now) {
  const { id, runtime, project, statusSince, detail, parent, status } = row2;
  const { id: chosen2, tab } = route();
  return h(
    `a.row.${status}`,
    { href: linkTo(id, tab), "data-key": id, "aria-current": id === chosen2 ? "true" : void 0 },
    h("strong", {}, (parent ? "\u2514 " : "") + oneLine(rowLabelOf(row2))),
    h("time", {}, statusSince && age((now - Date.parse(statusSince)) / 1e3)),
    h("span.meta", {}, `${runtime} \xB7 ${oneLine(project ?? "?")}`),
    detail && h("span.detail", {}, oneLine(detail))
  );
}
function moveFocus(event) {
  if (!(event instanceof KeyboardEvent)) return;
  if (event.key === "Enter" && event.target instanceof HTMLAnchorElement)
    setTimeout(() => document.querySelector(".tabs [aria-current]")?.focus());
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const rows = [...document.querySelectorAll(".roster .row")];
  rows[rows.findIndex((row2) => row2 === document.activeElement) + step]?.focus();
  event.preventDefault();
}

// src/surfaces/dashboard/page/theme.ts
var systemIsDark = matchMedia("(prefers-color-scheme: dark)");
var chosen = localStorage.getItem("theme");
systemIsDark.addEventListener("change", redraw);
function applyTheme() {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
}
function themeButton() {
  const other = isDark() ? "light" : "dark";
  const onclick = () => {
    chosen = other;
    localStorage.setItem("theme", other);
    redraw();
  };
  return h("button.quiet", { onclick, "aria-label": `Use the ${other} theme` }, isDark() ? "Light" : "Dark");
}
function redraw() {
  applyTheme();
  update({});
}
function isDark() {
  return chosen ? chosen === "dark" : systemIsDark.matches;
}

// src/features/work/ending.ts
function endingOf({
  exitCode,
  failed,
  refused,
  verdict: verdict2
}) {
  if (refused) return "refused or stopped";
  const exit = exitCode ? `, exit ${exitCode}` : "";
  if (verdict2 === "passed") return `passed${exit}`;
  if (verdict2 === "empty") return `no test ran${exit}`;
  if (verdict2 === "failed") return `FAILED${exit}`;
  if (verdict2 === "unknown") return `verdict unknown${exit}`;
  if (failed === null) return "exit unknown";
  return failed ? `FAILED${exit}` : "ok";
}

// src/text/layout.ts
function shortPath(path, cwd) {
  return cwd && path.startsWith(cwd) && /[\\/]/.test(path.charAt(cwd.length)) ? path.slice(cwd.length + 1) : path;
}

// src/features/work/edits/counts-text.ts
function countsText({ added, removed }) {
  return typeof added === "number" ? `+${added} -${removed ?? "?"}` : "";
}

// src/features/work/files-text.ts
var MAX_READS = 10;
function fileLines(files, cwd) {
  return [...changesAmong(files).map((file) => changeLine(file, cwd)), ...readLines(files, cwd)];
}
function changesAmong(files) {
  const targets = new Set(files.map(({ movedTo }) => movedTo));
  return files.filter(({ action, path }) => action !== "read" && !(action === "write" && targets.has(path)));
}
function changeLine({ action, path, movedTo, subagent, ...counts }, cwd) {
  const parts = [
    action,
    shortPath(path, cwd),
    movedTo && `-> ${shortPath(movedTo, cwd)}`,
    countsText(counts),
    subagent && "(subagent)"
  ];
  return parts.filter(Boolean).join(" ");
}
function readLines(files, cwd) {
  const reads = files.filter(({ action }) => action === "read").map(({ path }) => shortPath(path, cwd));
  const more = reads.length > MAX_READS ? ` and ${reads.length - MAX_READS} more` : "";
  return reads.length > 0 ? [`read ${reads.slice(-MAX_READS).join(", ")}${more}`] : [];
}

// src/surfaces/dashboard/page/turns.ts
function turns({ turns: shown, totalTurns, cwd, warnings }) {
  return h(
    "div.log",
    {},
    warnings.map((warning) => h("p.banner", {}, oneLine(warning))),
    earlierButton(totalTurns - shown.length),
    shown.map((turn) => turnOf(turn, cwd)),
    shown.length === 0 && h("p.empty", {}, "There are no turns yet.")
  );
}
function turnOf({ number, outcome, timestamp, prompt: prompt2, followUps, commands, files, reply }, cwd) {
  const part = (label, items) => items.length > 0 && [h("dt", {}, label), h("dd", {}, items)];
  const runs = commands.map((run) => h(`p.tool.${statusOf(run)}`, {}, h("b", {}, endingOf(run)), oneLine(run.command)));
  return h(
    "article.card",
    { "data-key": number },
    h("h3", {}, `Turn ${number}`, h(`span.badge.${outcome}`, {}, outcome), timeOf(timestamp)),
    h(
      "dl.turn",
      {},
      part("Asked", [prompt2 ?? [], ...followUps].flat().map(prose)),
      part("Ran", runs),
      part(
        "Files",
        fileLines(files, cwd).map((line) => h("p.tool", {}, oneLine(line)))
      ),
      part("Said", reply ? [prose(reply)] : [])
    )
  );
}
function statusOf({ failed, verdict: verdict2 }) {
  if (verdict2 === "passed" || verdict2 === "failed") return verdict2 === "passed" ? "completed" : "error";
  if (failed === null || verdict2) return "pending";
  return failed ? "error" : "completed";
}

// src/surfaces/dashboard/page/frame.ts
var CONNECTIONS = { live: "\u25CF Connected", polling: "\u25D0 Polling", lost: "\u2715 Disconnected" };
var KINDS = { live: "", replay: "Replay: nothing is saved", demo: "Demo: generated data" };
function frame(chartWidth2) {
  const { overview, connection, notice } = state;
  const side = location.hash.includes("id=") || overview?.playback && !location.hash ? "session" : "roster";
  return h(
    "div.app",
    { "data-side": side },
    h(
      "header.top",
      {},
      h("h1", {}, "session-observer"),
      overview && KINDS[overview.kind] && h("span.kind", {}, KINDS[overview.kind]),
      h(`span.connection.${connection}`, { role: "status" }, CONNECTIONS[connection]),
      themeButton()
    ),
    connection === "lost" && h(
      "p.banner",
      { role: "alert" },
      "The dashboard has stopped, so this is what it last showed. Start it again for a new URL."
    ),
    overview?.playback && playbackBar(overview.playback, overview.now),
    h("div.sides", {}, overview && roster(overview), h("main", {}, session(chartWidth2))),
    h("p.notice", { role: "status" }, notice)
  );
}
function session(chartWidth2) {
  const { row: row2, overview } = state;
  const { id, tab } = route();
  if (id === void 0) return overview && h("p.empty", {}, "Start an agent, and its session will appear here.");
  const link = (name) => h(
    "a",
    { href: linkTo(id, name), "aria-current": name === tab ? "page" : void 0 },
    name.replace(/^./, (first) => first.toUpperCase())
  );
  return [
    h(
      "header.heading",
      {},
      h("a.back", { href: "#sessions" }, "\u2039 Sessions"),
      h("div.title", {}, h("h2", {}, oneLine(row2 ? rowLabelOf(row2) : id)), row2 && statusBadge(row2)),
      h("p.meta", {}, oneLine([row2?.cwd, id].filter(Boolean).join(" \xB7 "))),
      h("nav.tabs", { "aria-label": "Views of this session" }, TABS.map(link), tab === "conversation" && toolsOption())
    ),
    h("div.panel", { "data-key": `${id} ${tab}`, tabindex: 0, role: "region", "aria-label": tab }, panel(chartWidth2))
  ];
}
function panel(chartWidth2) {
  const { detail } = state;
  if (!detail) return h("p.empty", {}, "Reading\u2026");
  if (detail.tab === "problem") return h("p.empty", {}, oneLine(detail.data));
  if (detail.tab === "cost") return costView(detail.data, chartWidth2);
  return detail.tab === "turns" ? turns(detail.data) : conversation(detail.data);
}

// src/surfaces/dashboard/page/main.ts
var POLL_MS = 2e3;
var CLOCK_MS = 5e3;
var root = document.body.appendChild(document.createElement("div"));
var chartWidth = 0;
var shownLog;
function render() {
  const before = root.querySelector(".panel");
  const wasAtEnd = !before || before.scrollHeight - before.scrollTop - before.clientHeight < 60;
  const anchor = [...root.querySelectorAll(".log > [data-key]")].find(
    (each) => each.getBoundingClientRect().top >= (before?.getBoundingClientRect().top ?? 0)
  );
  const anchorTop = anchor?.getBoundingClientRect().top ?? 0;
  const focused = document.activeElement;
  patchChildren(root, [frame(chartWidth)]);
  if (focused instanceof HTMLElement && focused !== document.body) keepFocus(focused);
  const waiting = state.overview?.counts.waiting;
  document.title = `${waiting ? `(${waiting} waiting) ` : ""}session-observer`;
  const panel2 = root.querySelector(".panel");
  const log = state.detail && state.detail.tab !== "cost" ? `${state.row?.id} ${state.detail.tab}` : void 0;
  if (panel2 && log && (wasAtEnd || log !== shownLog)) panel2.scrollTop = panel2.scrollHeight;
  else if (panel2 && anchor?.isConnected) panel2.scrollTop += anchor.getBoundingClientRect().top - anchorTop;
  shownLog = log;
  const width = root.querySelector(".chart")?.clientWidth || chartWidth;
  if (width !== chartWidth) {
    chartWidth = width;
    patchChildren(root, [frame(chartWidth)]);
  }
}
function keepFocus(focused) {
  const candidates = [focused, ...root.querySelectorAll(".panel, .row[aria-current]")];
  const shown = candidates.find((each) => each.checkVisibility());
  if (shown !== document.activeElement) shown?.focus({ preventScroll: true });
}
applyTheme();
changes.addEventListener("change", render);
addEventListener("resize", render);
addEventListener("hashchange", refresh);
var events = new EventSource(addressOf("events"));
events.addEventListener("message", refresh);
events.addEventListener("open", () => reload({ connection: "live" }));
events.addEventListener("error", () => reload({ connection: "polling" }));
setInterval(() => state.connection !== "live" && refresh(), POLL_MS);
setInterval(() => document.hidden || refresh(), CLOCK_MS);
await refresh();
