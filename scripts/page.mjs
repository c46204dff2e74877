/* Built from src/ by build.mjs. Do not edit. */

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

// src/surfaces/dashboard/page/connection.ts
var CLOCK_MS = 5e3;
var SILENCE_MS = 6e3;
var token = new URLSearchParams(location.search).get("token") ?? "";
var silence;
function connect() {
  useTransport(ask);
  const channel = new BroadcastChannel(token);
  channel.addEventListener("message", refresh);
  const pass = () => {
    channel.postMessage("changed");
    refresh();
  };
  void navigator.locks.request(token, () => {
    const events = new EventSource(addressOf("events", {}));
    for (const name of ["open", "message", "error"]) events.addEventListener(name, pass);
    return new Promise(() => void 0);
  });
  setInterval(() => document.hidden || tick(), CLOCK_MS);
  document.addEventListener("visibilitychange", refresh);
}
function tick() {
  silence ??= setTimeout(noteSilence, SILENCE_MS);
  refresh();
}
function addressOf(name, query) {
  return `/api/${name}?${new URLSearchParams({ ...query, token })}`;
}
function noteSilence() {
  if (state.connection !== "live") return;
  state.connection = "silent";
  redraw();
}
async function ask(method, name, input) {
  const isGet = method === "GET";
  const response = await fetch(addressOf(name, isGet ? input : {}), {
    method,
    body: isGet ? void 0 : JSON.stringify(input)
  }).catch(() => void 0);
  clearTimeout(silence);
  silence = void 0;
  state.connection = !response ? "lost" : response.status === 401 ? "stale" : "live";
  if (!response || response.status === 401) throw new Error("The dashboard has stopped.");
  if (response.ok) return response.json();
  const { message, hint } = await response.json();
  throw new Refusal(`${message} ${hint}`);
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
function lazy(tag, version, build) {
  const element = h(tag, { "data-lazy": true });
  wantedContents.set(element, { version, build });
  return element;
}
function drawInto(root2, content) {
  patchChildren(root2, nodesOf(content));
  for (const element of root2.querySelectorAll("[data-lazy]")) {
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

// src/surfaces/dashboard/page/cost/chart-width.ts
function drawWithCharts(root2, content) {
  drawInto(root2, content());
  const width = root2.querySelector(".chart")?.clientWidth || state.chartWidth;
  if (width === state.chartWidth) return;
  state.chartWidth = width;
  drawInto(root2, content());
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

// src/surfaces/dashboard/page/place.ts
var TABS = ["conversation", "turns", "changes", "branch", "cost"];
var NO_POSITION = { at: void 0, offset: void 0, call: void 0 };
var visit = 0;
addEventListener("popstate", arrive);
function place() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}
function linkTo(change2) {
  return fragmentOf({ ...place(), ...NO_POSITION, ...change2 });
}
function sessionLink(id, change2 = {}) {
  const range = id === place().id ? place().range : void 0;
  return linkTo({ view: void 0, hit: void 0, words: void 0, turn: void 0, range, id, ...change2 });
}
function callLink(id, turn, ref) {
  return sessionLink(id, { tab: "turns", at: String(ref ? Number.parseInt(ref) : turn), call: ref ?? void 0 });
}
function go(link2) {
  history.pushState(null, "", link2);
  arrive();
}
function amend(change2) {
  const fragment = fragmentOf({ ...place(), ...change2 });
  if (fragment !== location.hash) history.replaceState(history.state, "", fragment);
}
function isUnfolded(key, atFirst = false) {
  return readFolds()[key] ?? atFirst;
}
function toggle(key, atFirst = false) {
  history.replaceState({ ...readFolds(), [key]: !isUnfolded(key, atFirst) }, "");
  redraw();
}
function readFolds() {
  return history.state ?? {};
}
function arrive() {
  visit += 1;
  redraw();
}
function fragmentOf(given) {
  return `#${new URLSearchParams(Object.entries(given).filter(([, value]) => value))}`;
}

// src/surfaces/dashboard/page/notifications.ts
var isSupported = "Notification" in window;
var announced;
function announce({ counts, sessions, kind }) {
  document.title = `${counts.waiting ? `(${counts.waiting} waiting) ` : ""}session-observer`;
  const waiting = sessions.filter(({ status }) => status === "waiting");
  const fresh = waiting.filter((row2) => announced && !announced.has(tagOf(row2)));
  announced = new Set(waiting.map(tagOf));
  if (kind !== "live" || !isOn()) return;
  for (const row2 of fresh.filter(({ id }) => !(document.hasFocus() && place().id === id && !place().view))) {
    const body = oneLine(`${row2.waitingFor}: ${row2.detail}`);
    new Notification(oneLine(rowLabelOf(row2)), { body, tag: tagOf(row2) }).addEventListener("click", () => {
      window.focus();
      go(sessionLink(row2.id));
    });
  }
}
function notificationsButton() {
  const title = "A notification when a session begins to wait on you";
  return isSupported && h("button.quiet", { title, "aria-pressed": isOn(), onclick: switchOver }, "Notify me");
}
async function switchOver() {
  const wants = !isOn();
  localStorage.setItem("notify", wants ? "yes" : "");
  if (!wants) return notify("Notifications are off.");
  await Notification.requestPermission();
  notify(
    isOn() ? "You will be told when a session waits." : "The browser blocks this page's notifications. Allow them in its site settings."
  );
}
function isOn() {
  return isSupported && Notification.permission === "granted" && Boolean(localStorage.getItem("notify"));
}
function tagOf({ id, statusSince }) {
  return `${id} ${statusSince}`;
}

// src/surfaces/dashboard/page/controls.ts
var CLOCK = new Intl.DateTimeFormat([], { timeStyle: "short" });
var DATE_AND_CLOCK = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });
function select(label, options, chosen2, choose3) {
  return h(
    "select",
    { "aria-label": label, onchange: ({ currentTarget }) => choose3(currentTarget.value) },
    options.map(
      ([value, text]) => h("option", { value, selected: value === (chosen2 ?? ""), "data-key": value }, oneLine(text))
    )
  );
}
function timeOf(timestamp) {
  const date = new Date(timestamp ?? NaN);
  if (Number.isNaN(date.getTime())) return void 0;
  return h("time", {}, (date.toDateString() === (/* @__PURE__ */ new Date()).toDateString() ? CLOCK : DATE_AND_CLOCK).format(date));
}
async function copy(command, notice) {
  try {
    await navigator.clipboard.writeText(command);
  } catch {
    return void prompt("Copy this command:", command);
  }
  notify(notice);
}
function arrowKeys(selector, back, forth) {
  return (event) => {
    if (!(event instanceof KeyboardEvent && event.currentTarget instanceof Element)) return;
    const step = { [back]: -1, [forth]: 1 }[event.key];
    if (!step || event.target instanceof HTMLSelectElement) return;
    const stops = [...event.currentTarget.querySelectorAll(selector)];
    stops[stops.findIndex((stop) => stop === event.target) + step]?.focus();
    event.preventDefault();
  };
}

// src/surfaces/dashboard/page/playback.ts
var SPEEDS = [1, 5, 20, 100, 500];
var HELD_MS = 700;
var sought = { step: 0, at: 0 };
function playbackBar({ step, steps, speed, playing }, now) {
  const set2 = (change2) => post("playback", change2).then(refresh, refresh);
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
    select(
      "Speed",
      speeds.map((each) => [String(each), `${each}\xD7`]),
      String(speed),
      (value) => set2({ speed: Number(value) })
    )
  );
}

// src/text/words.ts
function plural(count, noun, many = `${noun}s`) {
  return `${count} ${count === 1 ? noun : many}`;
}
function andMore(names, limit, separator = ", ") {
  return names.slice(0, limit).join(separator) + (names.length > limit ? ` and ${names.length - limit} more` : "");
}
function capitalise(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
function age(seconds) {
  if (seconds < 60) return `${Math.max(0, Math.floor(seconds))}s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m`;
  return seconds < 172800 ? `${Math.floor(seconds / 3600)}h` : `${Math.floor(seconds / 86400)}d`;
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
var MAX_DEPTH = 4;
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
function inline(text, depth = 0) {
  const parts = [];
  let from = 0;
  for (const { 0: whole, index, groups = {} } of depth < MAX_DEPTH ? text.matchAll(SPAN) : []) {
    const { code, escaped, label = "", target, url, strong, del, em = "" } = groups;
    const inner = (part) => inline(part, depth + 1);
    parts.push(text.slice(from, index));
    if (code) parts.push(el("code", {}, code));
    else if (escaped) parts.push(escaped);
    else if (url) parts.push(link(url, url));
    else if (target) parts.push(link(target, /https?:/.test(label) ? label : inner(label)));
    else parts.push(el(strong ? "strong" : del ? "del" : "em", {}, inner(strong ?? del ?? em)));
    from = index + whole.length;
  }
  return [parts, text.slice(from)];
}
function link(target, label) {
  return /^https?:\/\/\S+$/.test(target) ? el("a.link", { href: target, title: target, target: "_blank", rel: "noopener noreferrer" }, label) : el("span.link", { title: target }, label);
}

// src/features/turns/assessment-text.ts
var VERDICT_WORDS = {
  passed: "passed",
  failed: "FAILED",
  empty: "nothing ran",
  unknown: "verdict unknown"
};

// src/features/turns/ending.ts
function endingOf({
  exitCode,
  failed,
  meaning,
  refused,
  verdict: verdict2
}) {
  if (refused) return "refused or stopped";
  const exit = exitCode ? `, exit ${exitCode}` : "";
  if (verdict2) return VERDICT_WORDS[verdict2] + exit;
  if (meaning) return meaning + exit;
  if (failed === null) return "exit unknown";
  return failed ? `FAILED${exit}` : "ok";
}

// src/features/rendering/labels.ts
var STANDING_TONES = {
  failing: "red",
  unverified: "amber",
  verified: "green",
  unchanged: ""
};
var DOUBTS = {
  backed: ["green", "backed"],
  contradicted: ["red", "the last try failed"],
  stale: ["amber", "code changed after the last run"],
  unbacked: ["amber", "nothing ran"],
  unchecked: ["amber", "the record cannot tell"]
};
function endingOfRun(run) {
  const { verdict: verdict2, failed, refused } = run;
  const words = endingOf(run).replace("FAILED", "failed");
  if (refused || verdict2 === "unknown" || verdict2 === "empty") return ["amber", words];
  if (verdict2 === "passed") return ["green", words];
  return [verdict2 === "failed" || failed ? "red" : "", words === "ok" ? "" : words];
}
function endingOfCheck({ verdict: verdict2 }) {
  return endingOfRun({ verdict: verdict2, exitCode: null, failed: null, refused: false });
}
function speakerOf({ role, kind, origin, displayRole }) {
  if (origin === "terminal") return "Terminal";
  if (role === "assistant") return kind === "ask_user" ? "Agent asks" : "Agent";
  if (origin === "parent-agent") return "Parent agent";
  if (origin === "automatic-control") return "Automatic message";
  return displayRole === "queued-user" ? "User, in mid-turn" : "User";
}
function wordEntry({ kind, text }) {
  return kind === "ask_user" ? text.replace(/^\[[^\]\n]*?(?:→ ((?:not )?approved|not answered))?\] ?/, "$1 ") : text;
}

// src/text/layout.ts
function folderName(cwd) {
  return cwd?.split(/[\\/]/).findLast(Boolean) ?? "?";
}
function shortPath(path, cwd) {
  return cwd && path.startsWith(cwd) && /[\\/]/.test(path.charAt(cwd.length)) ? path.slice(cwd.length + 1) : path;
}

// src/features/rendering/patch.ts
var LINE_KINDS = { "+": "added", "-": "removed" };
function changeWords({ path, movedTo }, cwd) {
  return shortPath(path, cwd) + (movedTo ? ` \u2192 ${shortPath(movedTo, cwd)}` : "");
}
function lineCounts({ added, removed }) {
  return typeof added === "number" && el("span.counts", {}, el("ins", {}, `+${added}`), " ", el("del", {}, `\u2212${removed ?? "?"}`));
}
function listFileLabels({ created, action, subagent }) {
  return [created && "new", action === "delete" && "deleted", subagent && "subagent"].flatMap((label) => label || []);
}
function listHunkLines(patch2) {
  const lines = patch2.replace(/\n$/, "").split("\n");
  const first = lines.findIndex((line) => line.startsWith("@@"));
  return lines.slice(Math.max(0, first));
}
function renderRows(lines) {
  let [before, after] = [NaN, NaN];
  return lines.map((line, at) => {
    const sign = line.charAt(0);
    if (sign === "@") {
      const [, from, to] = /^@@ -(\d+)\S* \+(\d+)/.exec(line) ?? [];
      [before, after] = [Number(from), Number(to)];
      return at > 0 && el("div.gap", { role: "separator" });
    }
    if (sign === "\\") return void 0;
    const numbers = [sign === "+" ? NaN : before++, sign === "-" ? NaN : after++];
    return el(
      `div.${LINE_KINDS[sign] ?? ""}`,
      {},
      numbers.map((number) => el("span.number", {}, number ? String(number) : "")),
      el("span.sign", {}, sign),
      el("code", {}, printable(line.slice(1).replace(/\r$/, "")))
    );
  });
}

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
function renderStanding(standing, reason, heading3 = standing) {
  return el(
    `div.card.standing.${STANDING_TONES[standing]}`,
    {},
    el("strong", {}, heading3),
    el("p.prose", {}, inline(oneLine(reason)))
  );
}
function figuresOf({ totals, checks, pullRequests, claimsByStatus: { unchecked } }, doubts, wordEnding = endingOfCheck) {
  const last = checks.at(-1);
  const [tone, words] = (last && wordEnding(last)) ?? ["", "None ran"];
  const failed = checks.filter((check) => check !== last && check.verdict === "failed").length;
  const outdated = checks.filter(({ changedSince }) => changedSince.length > 0).length;
  const changed = last?.changedSince.length ? "code changed since" : outdated && `${outdated} ran before later edits`;
  const checkNote = [failed && `${plural(failed, "other")} failed`, changed].filter(Boolean);
  const isContradicted = doubts.some(({ status }) => status === "contradicted");
  return [
    figure("Changed", [plural(totals.files, "file"), totals.files > 0 && lineCounts(totals)], "in recorded edits"),
    figure(
      "Last check",
      words,
      checkNote.join(", ") || (last ? `in turn ${last.turn}` : "as far as is recorded"),
      tone === "green" && checkNote.length > 0 ? "amber" : tone
    ),
    figure(
      "Claims",
      wordClaims(doubts.length, unchecked, totals.claims),
      `${totals.claims} on tests, builds or git`,
      isContradicted ? "red" : doubts.length > 0 ? "amber" : ""
    ),
    figure("Commits", String(totals.commits), plural(pullRequests.length, "pull request"))
  ];
}
function wordClaims(doubted, unchecked, total) {
  if (doubted > 0) return `${doubted} in doubt`;
  if (unchecked) return `${unchecked} unchecked`;
  return total > 0 ? "Backed" : "None found";
}

// src/text/secrets/values.ts
var LETTER_RUNS = /[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])/g;
var UNSPEAKABLE = /^[^aeiouy]+$|[^aeiouy]{5}|[jqx][^aeiouypt]|^[a-f]+$/i;
var CODE = /^(?:[{[(!&*@:-]|[\w$.?:>!-]+[([<{]|[A-Za-z_$][\w$]*(?:(?:[?!]?\.|::|->)[A-Za-z_$][\w$]*)+[!?]?$)/;
var PLACE = /^(?:[a-z+]{2,12}:\/\/|[~.]{0,2}\/[\w.-]+(?:\/|$)|[A-Za-z]:(?:[\\/]|$)|\\{1,4}[\w.-]+\\|~\/|\/$|\/\w+ [\w ]+\/)|\.[a-z]{1,5}(?::\d+)*$/;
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

// src/text/secrets/assignments.ts
var HINT = new RegExp(`${NAME_HINT}|${FOREIGN_NAMES}`, "gi");
var NAME_START = new RegExp(
  String.raw`(?<=(?:([A-Za-z]{1,20})[ .])?${WORD_START}(?!(?<=\\)[nrt])([\w-]{0,60}))`,
  "y"
);
var CLOSE = String.raw`(?:\\?["'\x60]\]?|\]|\*\*|__)?`;
var TYPE = String.raw`(?::? &?(?:[Ss]tr(?:ing)?|SecretStr|bytes)\??(?= ?=)|\[\d{0,4}\])?`;
var BREAK = String.raw`(?:\r?\n|\\n)(?:[\w./-]{1,120}[:-]\d{1,7}[:-])?[ \t\d→>+-]{0,40}`;
var OPERATOR = new RegExp(
  String.raw`${CLOSE}${TYPE}(?:[ \t]{0,60}(?:=>|[:?]=|<-|=(?![=~])|：)|:-| {0,40}:(?![:=]|//))(?:\*\*(?= ))?[ \t]{0,60}(?:[|>]-?${BREAK}(?<= )|(?<== ?)\\?${BREAK}(?<=[ \t])(?=\\?["'\x60]))?` + String.raw`|(?<=<[\w:.-]{1,80})>|(?:\\?["'])?,?(?: |${BREAK})?\\?"?[Vv]alue\\?"? {0,8}[:=] ?|"> ?|</key>\s{0,40}<string>`,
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
var PRINTS = String.raw`(?:echo|printf)(?: -n| ["']?%s(?:\\{1,2}n)?["']?)? (?!["']?%s)`;
var READS_PASSWORD = "sudo -S|-stdin|chpasswd|--with-token|secret (?:put|create)";
var STORES_SECRET = String.raw`secrets?[ :](?:set|add|create|import|versions add)\b|create secret|(?:vercel|netlify) env[ :](?:add|set|update)|vault (?:kv put|write)|pass insert|secret-tool store|keyring set`;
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
    hint: new RegExp(READS_PASSWORD),
    before: String.raw`${PRINTS}(?=[^\n|]{1,200}\|[^\n;&]{0,200}(?:${READS_PASSWORD}))`
  },
  {
    hint: new RegExp(STORES_SECRET),
    before: String.raw`(?:${PRINTS}|(?:^|\n)(?=["']))(?=[^\n|;&]{1,300}\|[^\n;&]{0,200}(?:${STORES_SECRET}))|(?:${STORES_SECRET})[^\n|;&<]{0,200}<<< ?`,
    // An answer to the command's question, or a plain setting.
    isSecret: (value) => value.length > 3 && !isPlace(value) && !/^(?:production|preview|development)$/.test(value)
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
var STATUSES = ["waiting", "busy", "idle", "ended"];
var HEADINGS = {
  waiting: "Waiting on you",
  busy: "Busy",
  idle: "Idle",
  ended: "Ended"
};
function isAtWork(status) {
  return status === "busy" || status === "waiting";
}

// src/features/rendering/directives.ts
var DIRECTIVE = /^ {0,3}::([a-z][\w-]*)\{(.*)\} *$/;
var ATTRIBUTE = /\b(\w{1,40})=(?:"((?:[^"\\]|\\.)*)"|([^\s"]+))/g;
function renderDirective(line) {
  const [, name, attributes = ""] = DIRECTIVE.exec(line) ?? [];
  if (!name) return void 0;
  const fields = [...attributes.matchAll(ATTRIBUTE)].map(([, key, quoted = "", bare]) => [
    el("span.meta", {}, ` ${key}: `),
    inline(bare ?? quoted.replaceAll('\\"', '"'))
  ]);
  return el(
    "p",
    {},
    el("span.badge", {}, name.replaceAll("-", " ")),
    fields.length > 0 ? fields : attributes && ` ${attributes}`
  );
}
function dropDirectives(text) {
  return text.replace(/(?<!\S)::[a-z][\w-]*\{[^}]*\}?/g, "");
}

// src/features/rendering/pasted-diff.ts
var OPENING = /^(?:diff --git |@@ -\d|@@$|\*\*\* Begin Patch$)/;
var SIGNED = /^[-+ ]/;
var IN_A_PATCH = /^(?:[-+ \\]|@@|\*\*\* |diff --git |index \w|(?:new|deleted|old) (?:file )?mode |rename (?:from|to) |similarity index )/;
function readPastedDiff(lines, at) {
  const [previous = "", first = "", second = ""] = [lines[at - 1], lines[at], lines[at + 1]];
  const hasHeading = OPENING.test(first) || first.startsWith("--- ") && second.startsWith("+++ ");
  if (!hasHeading && SIGNED.test(previous)) return void 0;
  const belongs = (line = "") => (hasHeading ? IN_A_PATCH : SIGNED).test(line);
  const isEmptyContext = (place2) => hasHeading && lines[place2] === "" && belongs(lines[place2 + 1]);
  let end = at;
  while (belongs(lines[end]) || isEmptyContext(end)) end += 1;
  const diff = lines.slice(at, end);
  const hasSign = (sign) => diff.some((line) => line.startsWith(sign));
  if (!hasHeading && !(hasSign("+") && hasSign("-"))) return void 0;
  return [el("pre", {}, diff.map(renderLine)), end];
}
function renderLine(line, at) {
  const kind = /^(?:---|\+\+\+) /.test(line) ? void 0 : LINE_KINDS[line.charAt(0)];
  return [at > 0 && "\n", kind ? el(`span.${kind}`, {}, line) : line];
}

// src/features/rendering/blocks.ts
var MAX_DEPTH2 = 8;
var FENCE = /^( {0,12})(`{3,}(?=[^`]*$)|~{3,})/;
var HEADING = /^ {0,3}(#{1,6}) +(\S.*)/;
var RULE = /^ {0,3}([-*_])\1{2,} *$/;
var QUOTE2 = /^ {0,3}> ?/;
var ITEM = /^( {0,12})([-*•]|\d{1,9}[.)]) (?= *\S)/;
var DIVIDER = /^(?=.*\|)(?=.*-)[ |:-]+$/;
var CODE_OR_BAR = /(?<!`)(`{1,3})(?!`).{1,1000}?(?<!`)\1(?!`)|\\.|\|/g;
function renderProse(text) {
  return renderBlocks(printable(text).trim().split("\n"), 0);
}
function renderBlocks(lines, depth) {
  if (depth > MAX_DEPTH2) return el("p", {}, lines.join("\n"));
  const found = [];
  let paragraph = [];
  const endParagraph = () => {
    if (paragraph.length > 0) found.push(el("p", {}, inline(paragraph.join("\n"))));
    paragraph = [];
  };
  for (let at = 0; at < lines.length; ) {
    const line = lines[at] ?? "";
    const block = readCode(lines, at, depth) ?? readPastedDiff(lines, at) ?? readOneLineBlock(lines, at, depth) ?? readQuote(lines, at, depth) ?? readTable(lines, at, depth) ?? readList(lines, at, depth);
    if (block || !line.trim()) endParagraph();
    else paragraph.push(line);
    found.push(block?.[0]);
    at = block?.[1] ?? at + 1;
  }
  endParagraph();
  return found;
}
var readCode = (lines, at) => {
  const [, indent = "", fence] = FENCE.exec(lines[at] ?? "") ?? [];
  if (!fence) return void 0;
  const end = findEnd(lines, at + 1, (line) => !(line.trim().startsWith(fence) && /^\s*[`~]+\s*$/.test(line)));
  const text = lines.slice(at + 1, end).map((line) => outdent(line, indent.length));
  return [el("pre", {}, text.join("\n")), end + 1];
};
var readOneLineBlock = (lines, at) => {
  const line = lines[at] ?? "";
  const [, signs = "", text] = HEADING.exec(line) ?? [];
  if (text) return [el(`h${Math.min(6, Math.max(4, signs.length + 2))}`, {}, inline(text)), at + 1];
  const block = RULE.test(line) ? el("hr") : renderDirective(line);
  return block && [block, at + 1];
};
var readQuote = (lines, at, depth) => {
  const end = findEnd(lines, at, (line) => QUOTE2.test(line));
  if (end === at) return void 0;
  const quoted = lines.slice(at, end).map((line) => line.replace(QUOTE2, ""));
  return [el("blockquote", {}, renderBlocks(quoted, depth + 1)), end];
};
var readTable = (lines, at) => {
  const [head = "", divider = ""] = [lines[at], lines[at + 1]];
  if (!head.includes("|") || !DIVIDER.test(divider)) return void 0;
  const sides = splitCells(divider).map(
    (cell) => cell.endsWith(":") ? cell.startsWith(":") ? "centre" : "right" : ""
  );
  const row2 = (tag, line) => el(
    "tr",
    {},
    splitCells(line).map((cell, column) => el(`${tag}.${sides[column] ?? ""}`, {}, inline(cell)))
  );
  const end = findEnd(lines, at + 2, (line) => line.includes("|"));
  const body = lines.slice(at + 2, end).map((line) => row2("td", line));
  return [el("div.table", {}, el("table", {}, el("thead", {}, row2("th", head)), el("tbody", {}, body))), end];
};
var readList = (lines, at, depth) => {
  const [, indent = "", first] = ITEM.exec(lines[at] ?? "") ?? [];
  if (!first) return void 0;
  const isNumbered = /\d/.test(first);
  const isInside = (line) => !line.trim() || line.search(/\S/) > indent.length + 1;
  const items = [];
  let next = at;
  for (; ; ) {
    const [marker, , sign = ""] = ITEM.exec(lines[next] ?? "") ?? [];
    if (!marker || /\d/.test(sign) !== isNumbered) break;
    const end = findEnd(lines, next + 1, isInside);
    const text = (lines[next] ?? "").slice(marker.length).replace(/^\[([ xX])\] /, (_, tick2) => tick2 === " " ? "\u2610 " : "\u2611 ");
    const rest = lines.slice(next + 1, end).map((line) => outdent(line, marker.length));
    items.push(el("li", { value: isNumbered && parseInt(sign, 10) }, renderBlocks([text, ...rest], depth + 1)));
    next = end;
  }
  return [el(isNumbered ? "ol" : "ul", {}, items), next];
};
function splitCells(line) {
  const row2 = line.trim().replace(/^\||(?<!\\)\|$/g, "");
  const bars = [...row2.matchAll(CODE_OR_BAR)].filter(([found]) => found === "|").map(({ index }) => index);
  return [-1, ...bars].map(
    (bar2, at) => row2.slice(bar2 + 1, bars[at]).trim().replaceAll("\\|", "|")
  );
}
function findEnd(lines, from, belongs) {
  let end = from;
  while (end < lines.length && belongs(lines[end] ?? "")) end += 1;
  return end;
}
function outdent(line, most) {
  return line.slice(Math.min(most, Math.max(0, line.search(/[^ ]/))));
}

// src/features/rendering/marks.ts
var SPANS = /* @__PURE__ */ new Set(["a", "code", "del", "em", "span", "strong"]);
function markMatches(content, patterns) {
  const nodes = listParts(content);
  const text = patterns.length > 0 ? nodes.map(joinText).join("") : "";
  const matches = patterns.map((pattern) => [...text.matchAll(pattern)]).find(({ length }) => length > 0);
  if (!matches) return content;
  let offset = 0;
  const mark = (node) => {
    if (typeof node !== "string") {
      const children = listParts(node.children.map(mark));
      offset += endOfBlock(node).length;
      return { ...node, children };
    }
    const start = offset;
    offset += node.length;
    const cuts = matches.filter(({ index, 0: found }) => index < offset && index + found.length > start).flatMap(({ index, 0: found }) => [Math.max(0, index - start), index + found.length - start]);
    const pieces = [0, ...cuts].map((from, at) => node.slice(from, cuts[at]));
    return pieces.map((piece, at) => at % 2 ? el("mark", {}, piece) : piece);
  };
  return nodes.map(mark);
}
function joinText(node) {
  return typeof node === "string" ? node : node.children.map(joinText).join("") + endOfBlock(node);
}
function endOfBlock({ name }) {
  return SPANS.has(name) ? "" : "\n";
}

// src/surfaces/dashboard/page/prose.ts
var FOLDED_CHARS = 2e3;
function prose(text, { key, limit = FOLDED_CHARS, marked } = {}) {
  const isLong = key !== void 0 && !marked && text.length > 2 * limit;
  const isFolded = isLong && !isUnfolded(key);
  const lineEnd = text.lastIndexOf("\n", limit);
  const shown = isFolded ? text.slice(0, lineEnd > limit / 2 ? lineEnd : limit).toWellFormed() : text;
  return [
    lazy(
      `div.prose.${isFolded ? "folded" : ""}`,
      `${marked} ${shown}`,
      () => markMatches(renderProse(shown), marked ?? [])
    ),
    isLong && h(
      "button.quiet.more",
      { "aria-expanded": !isFolded, onclick: () => toggle(key) },
      isFolded ? `Show all ${text.length.toLocaleString()} characters` : "Show less"
    )
  ];
}
function dropMarkdown(text) {
  const labelled = text.replace(/\[([^\][]*)\]\([^()\s]*\)/g, "$1");
  return oneLine(dropDirectives(labelled).replace(/\*\*|`|(?<!\S)#+ /g, ""));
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

// src/surfaces/dashboard/page/roster/rows.ts
var ENDED_MS = 3e5;
var overview = new Remote();
var withEnded = new Remote();
function loadOverview() {
  overview.want("", state.pulse, () => get("sessions"));
  state.now = overview.value?.now ?? state.now;
}
function loadEnded() {
  if (overview.value?.kind !== "live") return;
  withEnded.want("", `${stampMembers()} ${Math.floor(state.now / ENDED_MS)}`, () => get("sessions", { all: true }));
}
function stampMembers() {
  const { sessions = [], counts } = overview.value ?? {};
  return [counts?.ended, ...sessions.map(({ id }) => id).sort()].join();
}
function stampContents() {
  return [stampMembers(), ...(overview.value?.sessions ?? []).map(({ revision }) => revision)].join();
}
function endedProblem() {
  return overview.value?.kind !== "live" || withEnded.value ? void 0 : withEnded.problem ?? "Reading the ended sessions\u2026";
}
function isReadingEnded() {
  return overview.value?.kind === "live" && !withEnded.value && !withEnded.problem;
}
function allRows() {
  const running = overview.value?.sessions ?? [];
  const ids = new Set(running.map(({ id }) => id));
  return running.concat(withEnded.value?.sessions.filter(({ id, status }) => status === "ended" && !ids.has(id)) ?? []);
}

// src/surfaces/dashboard/page/roster/appraisals.ts
var MOST_ASKED = 500;
var STANDING_FILTERS = [
  ["", "Any standing"],
  ["attention", "Failing, or with a false claim"],
  ["failing", "Failing"],
  ["false-claim", "With a false claim"],
  ["unverified", "Unverified"]
];
var known = /* @__PURE__ */ new Map();
var remote = new Remote();
function loadAppraisals(rows) {
  const missing = rows.filter((row2) => isFinished(row2) && !findAppraisal(row2));
  const revisions = Object.fromEntries(missing.slice(0, MOST_ASKED).map(({ id, revision }) => [id, revision]));
  const load = async () => {
    for (const [id, appraisal] of Object.entries(await post("appraisals", { revisions })))
      known.set(id, appraisal);
    return true;
  };
  if (missing.length > 0 && !isReadingEnded()) remote.want("", JSON.stringify(revisions), load);
  return missing.length;
}
function appraisalProblem() {
  return remote.problem;
}
function hasStanding(row2, wanted) {
  const appraisal = findAppraisal(row2);
  if (!appraisal || "problem" in appraisal) return appraisal !== void 0;
  const { standing, hasFalseClaim } = appraisal;
  if (wanted === "attention") return standing === "failing" || hasFalseClaim;
  return wanted === "false-claim" ? hasFalseClaim : standing === wanted;
}
function standingBadges(row2) {
  const appraisal = findAppraisal(row2);
  if (!appraisal) return void 0;
  if ("problem" in appraisal) return h("span.badge.amber", { title: appraisal.problem }, "cannot be read");
  const { standing, hasFalseClaim } = appraisal;
  return [
    h(`span.badge.${STANDING_TONES[standing]}`, {}, standing),
    hasFalseClaim && h("span.badge.red", {}, "false claim")
  ];
}
function isFinished({ status, revision }) {
  return !isAtWork(status) && revision !== "";
}
function findAppraisal(row2) {
  const appraisal = known.get(row2.id);
  return isFinished(row2) && appraisal?.revision === row2.revision ? appraisal : void 0;
}

// src/surfaces/dashboard/page/roster/feeds.ts
var READ_AGAIN_MS = 15e3;
var FEW_OF_A_KIND = 3;
var remote2 = new Remote({ isCostly: true });
function feeds(rows) {
  if (!overview.value?.sessions.some(({ status }) => status !== "ended")) return void 0;
  if (!isReadingEnded())
    remote2.want("", `${stampContents()} ${Math.floor(state.now / READ_AGAIN_MS)}`, () => get("feeds"));
  if (remote2.problem && state.connection === "live") return banners([`Overlaps cannot be told: ${remote2.problem}`]);
  return remote2.value?.map((feed) => {
    const member = rows.find(({ id }) => feed.ids.includes(id));
    return member && feedSection(feed, member.project ?? folderName(member.cwd));
  });
}
function overlapBadge({ id, status }) {
  const overlaps = status === "ended" ? [] : (remote2.value ?? []).flatMap((feed) => feed.overlaps);
  const isInvolved = overlaps.some(({ conflicts }) => conflicts.some((conflict) => conflict.id === id));
  return isInvolved && h("span.badge.amber", {}, "overlap");
}
function feedSection({ folders, overlaps, reservations, posts, omitted, warnings }, project) {
  const shorten = (path) => folders.map((folder) => shortPath(path, folder)).find((short) => short !== path) ?? path;
  const kinds = [
    overlaps.map((overlap) => overlapNote(overlap, shorten)),
    reservations.map((reservation) => reservationNote(reservation, shorten)),
    posts.toReversed().map((post2) => postNote(post2, shorten))
  ];
  const problems = warnings.filter((warning) => !overview.value?.warnings.includes(warning));
  if (kinds.flat().length + problems.length === 0) return void 0;
  const key = `feed ${project}`;
  const shown = kinds.flatMap((notes) => isUnfolded(key) ? notes : notes.slice(0, FEW_OF_A_KIND));
  const hidden = kinds.flat().length - shown.length;
  return h(
    "section.feed",
    { "data-key": key },
    h("h2.group", {}, oneLine(`Working together in ${project}`)),
    banners(problems),
    shown,
    hidden > 0 && h("button.quiet.more", { onclick: () => toggle(key) }, `Show ${hidden} more`),
    hidden === 0 && omitted > 0 && h("p.meta.aside", {}, `"feed --since 30d" prints ${plural(omitted, "earlier post")} too.`)
  );
}
function overlapNote({ path, conflicts }, shorten) {
  const line = ({ id, name, action }) => h("p.meta.text", {}, action === "reserve" ? "Reserved by " : "Changed by ", nameSession(id, name));
  return h(
    "div.note",
    {},
    h("p", {}, h("span.badge.amber", {}, "overlap"), " ", h("code", {}, oneLine(shorten(path)))),
    conflicts.map(line)
  );
}
function reservationNote({ path, holder, why, until }, shorten) {
  const left = age((Date.parse(until) - state.now) / 1e3);
  return h(
    "div.note",
    {},
    h("p", {}, h("span.badge", {}, "reserved"), " ", h("code", {}, oneLine(shorten(path)))),
    why && h("p", {}, oneLine(why)),
    h("p.meta.text", {}, `For another ${left}, by `, nameSession(holder))
  );
}
function postNote({ at, from, to, text, paths, changed }, shorten) {
  const files = paths.map((path) => `${shorten(path)}${changed.includes(path) ? " (changed since)" : ""}`);
  return h(
    "div.note",
    {},
    h("p", {}, h("span.badge", {}, "post"), " ", oneLine(text)),
    files.length > 0 && h("p.meta", {}, oneLine(`About ${files.join(", ")}`)),
    h("p.meta.text", {}, `${age((state.now - Date.parse(at)) / 1e3)} ago, from `, nameSession(from)),
    to && h("p.meta.text", {}, "To ", nameSession(to))
  );
}
function nameSession(id, name = id) {
  const row2 = allRows().find((each) => each.id === id);
  if (row2) return h("a.link", { href: sessionLink(id) }, oneLine(rowLabelOf(row2)));
  return id === "default" ? "a person" : oneLine(name);
}

// src/surfaces/dashboard/page/roster/filter.ts
var texts = /* @__PURE__ */ new WeakMap();
function matching(rows, { filter = "", project, agent, standing }) {
  const words = folded(filter).split(/\s+/).filter(Boolean);
  return rows.filter(
    (row2) => (!project || row2.project === project) && (!agent || row2.runtime === agent) && (!standing || hasStanding(row2, standing)) && words.every((word) => textOf(row2).includes(word))
  );
}
function filterControls(rows, searchesMessages) {
  const chosen2 = place();
  const facet = (key, all, nameOf2) => {
    const among = matching(rows, { ...chosen2, [key]: void 0 }).filter(({ parent }) => !parent);
    const groups = Map.groupBy(among, (row2) => nameOf2(row2) ?? "");
    const names = [.../* @__PURE__ */ new Set([...rows.map((row2) => nameOf2(row2) ?? ""), chosen2[key] ?? ""])].filter(Boolean).sort();
    const options = names.map((name) => [name, `${name} (${groups.get(name)?.length ?? 0})`]);
    return select(`Filter by ${key}`, [["", all], ...options], chosen2[key], (name) => change({ [key]: name }));
  };
  return h(
    "div.filters",
    { role: "search" },
    h("input.filter", {
      type: "search",
      value: chosen2.filter ?? "",
      placeholder: searchesMessages ? "Search sessions and messages" : "Filter sessions",
      "aria-label": "Search",
      "aria-keyshortcuts": "/",
      oninput: ({ currentTarget }) => change({ filter: currentTarget.value, hit: void 0 })
    }),
    facet("project", "All projects", (row2) => row2.project),
    facet("agent", "All agents", (row2) => row2.runtime),
    select("Filter by standing", STANDING_FILTERS, chosen2.standing, (standing) => change({ standing }))
  );
}
function change(part) {
  amend(part);
  redraw();
}
function textOf(row2) {
  const { name, title, cwd, project, branch: branch3, id, detail } = row2;
  const text = texts.get(row2) ?? folded([name, title, cwd, project, branch3, id, detail].join(" "));
  texts.set(row2, text);
  return text;
}
function folded(text) {
  return text.normalize("NFC").toLowerCase();
}

// src/features/search/ranking/common-words.ts
var COMMON_WORDS = new Set(
  `a about after again all also am an and any are aren as at be because been before being both but by can cannot could couldn d
   did didn do does doesn doing don each for from had hadn has hasn have haven having he her here him his how i if in into is
   isn it its just ll m me more most much my no nor not of off on once one only onto or other our out over re s same she should
   shouldn so some such t than that the their them then there these they thing things this those through to too up us ve very
   was wasn we were weren what when where whether which while who whom whose why will with won would wouldn you your`.split(
    /\s+/
  )
);

// src/features/search/ranking/stem.ts
var IRREGULAR = new Map(
  `began:begin begun:begin broke:break broken:break brought:bring built:build caught:catch children:child chose:choose
   chosen:choose found:find froze:freeze frozen:freeze gave:give given:give held:hold hid:hide hidden:hide hung:hang
   indices:index kept:keep lost:lose made:make ran:run rewritten:rewrite rewrote:rewrite sent:send shown:show spent:spend
   stuck:stick taken:take threw:throw thrown:throw took:take written:write wrote:write`.split(/\s+/).map((pair) => pair.split(":"))
);
var DERIVED = [
  /(?:i[sz]ation|(?<=ifi)cation|uration|ability|ibility|ement|ally)$/,
  /(?:ation|ator|able|ible|ment|ness|ity|[ae]nc[ey]|i[sz]e|ate|ive|ism|ure)$/,
  /(?:[ae]nt|al|ly|er|(?<=[st])(?:ion|or))$/
];
var TWO_SYLLABLES = /[aeiouy][^aeiouy]+[aeiouy]+[^aeiou]/;
function reduceWord(word) {
  if (word.length < 3 || !/^[a-z]+$/.test(word)) return { word, plain: word, stem: word };
  const plain2 = removeInflection(IRREGULAR.get(word) ?? word);
  const roots = DERIVED.map((ending) => plain2.replace(ending, ""));
  const root2 = roots.find((each) => each !== plain2 && TWO_SYLLABLES.test(each));
  return { word, plain: plain2, stem: evenEnding(root2 ?? plain2) };
}
function removeInflection(word) {
  const singular = word.replace(/(?<=..)ies$/, "y").replace(/(?<=.[^su])(?<!si)s$/, "");
  const [, root2] = /^(.*[aeiouy].*?)(?:ing|(?<!e)ed)$/.exec(singular) ?? [];
  if (!root2) return singular;
  const lostE = /(?:at|i[sz]|iv|ur|bl|nc)$/.test(root2) || root2.length === 2;
  return lostE ? `${root2}e` : root2;
}
function evenEnding(root2) {
  return root2.replace(/(?<=...)e$/, "").replace(/(?<=..)([^aeiou])\1$/, "$1").replace(/(?<=.[^aeiou])y$/, "i");
}

// src/io/lazy.ts
function lazy2(compute) {
  let kept;
  return () => (kept ??= { value: compute() }).value;
}

// src/features/search/ranking/words.ts
var UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
var unspaced = lazy2(() => new RegExp(`[${UNSPACED}]`, "u"));
var scriptRun = lazy2(() => new RegExp(`[${UNSPACED}]+|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`, "gu"));
var identifierJoint = lazy2(() => /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L}{3})(?=\d)/u);
function splitWords(text) {
  return text.normalize("NFKC").match(scriptRun()) ?? [];
}
function isUnspaced(word) {
  return unspaced().test(word);
}
function splitIdentifier(word) {
  return word.split(identifierJoint());
}
function listPairs(run) {
  const chars = Array.from(run);
  return chars.length === 1 ? chars : chars.slice(1).map((char, at) => chars[at] + char);
}
function fold(word) {
  return word.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "");
}

// src/features/search/ranking/terms.ts
function listTerms(text) {
  const words = splitWords(text).flatMap(
    (word) => isUnspaced(word) ? listPairs(word) : splitIdentifier(word).map(fold)
  );
  const terms = /* @__PURE__ */ new Map();
  for (const [at, word] of words.entries()) {
    if (COMMON_WORDS.has(word)) continue;
    const [before, after] = [words[at - 1], words[at + 1]];
    const compounds = [before && before + word, after && word + after].flatMap(
      (each) => each ? reduceWord(each).stem : []
    );
    const form = reduceWord(word);
    terms.set(form.stem, { ...form, compounds });
  }
  return [...terms.values()];
}

// src/text/pattern.ts
function escapePattern(text) {
  return text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}

// src/surfaces/dashboard/page/patterns.ts
function listPatterns(...texts2) {
  const phrases = texts2.flatMap((text) => [text, text.replace(/\*\*|`/g, "")]).map(matchPhrase);
  const forms = listTerms(texts2.at(-1) ?? "").flatMap(({ word, plain: plain2, stem }) => [word, plain2, stem]);
  const words = [...new Set(forms)].map(matchWord).join("|");
  return [.../* @__PURE__ */ new Set([...phrases, words])].filter(Boolean).map((source) => new RegExp(source, "gi"));
}
function matchPhrase(text) {
  return text.trim().split(/\s+/).map(escapePattern).join("[*`]{0,3}\\s+[*`]{0,3}");
}
function matchWord(form) {
  if (!/^[a-z]+$/.test(form)) return escapePattern(form);
  return form.length > 4 ? `${form}[a-z]*` : `(?<![a-z])${form}(?:e?[sd]|e|ing)?(?![a-z])`;
}

// src/surfaces/dashboard/page/roster/hits.ts
var TYPING_MS = 300;
var LEAST_CHARS = 2;
var FIRST_HITS = 3;
var LEAD_CHARS = 20;
var exact = new Remote({ isCostly: true });
var ranked = new Remote({ isCostly: true });
var unfolded;
function hits(all) {
  const { filter = "", project, agent } = place();
  if (filter.trim().length < LEAST_CHARS) {
    for (const remote8 of [exact, ranked]) remote8.forget();
    return void 0;
  }
  const query = { text: filter, project, runtime: agent };
  const [subject, version] = [JSON.stringify(query), stampContents()];
  const rows = new Map(all.map((row2) => [row2.id, row2]));
  exact.want(subject, version, async () => {
    await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
    return place().filter === filter ? get("search", query) : void exact.forget();
  });
  const draw = (view) => {
    ranked.want(subject, version, () => get("search", { ...query, ranked: true }));
    return [
      messages(view, rows),
      ranked.show((best) => bestMatches(best, view.warnings, rows), "Ranking the sessions\u2026")
    ];
  };
  return exact.show((view) => view && draw(view), "Searching\u2026");
}
function messages(view, rows) {
  const { hits: all, more: more2, warnings } = view;
  const { filter } = place();
  const isCut = all.length > FIRST_HITS + 1 && unfolded !== filter;
  const showAll = () => {
    unfolded = filter;
    redraw();
  };
  return [
    heading("In messages", `${all.length}${more2 ? "+" : ""}`),
    banners(warnings),
    matchRows(isCut ? all.slice(0, FIRST_HITS) : all, view, rows),
    isCut && h("button.quiet.more", { "data-key": "hits", onclick: showAll }, `Show more (${all.length - FIRST_HITS} left)`),
    all.length === 0 && h("p.meta.aside", {}, "No message has that phrase."),
    more2 && !isCut && h("p.meta.aside", {}, "These are the latest. A longer phrase, or a project, narrows them.")
  ];
}
function bestMatches(view, shownWarnings, rows) {
  const { project, related, warnings } = view;
  return [
    related.length > 0 && heading(project === null ? "Best matches" : `Best matches in ${project}`, String(related.length)),
    banners(warnings.filter((warning) => !shownWarnings.includes(warning))),
    matchRows(related, view, rows)
  ];
}
function heading(title, count) {
  return h("h2.group", { "data-key": title }, oneLine(title), h("span", {}, count));
}
function matchRows(matches, { project, words }, rows) {
  const terms = { words: project === null ? void 0 : words, patterns: listPatterns(place().filter ?? "", words) };
  return matches.map((match, at) => matchRow(match, rows.get(match.id), { ...terms, isTabStop: at === 0 }));
}
function matchRow(match, row2, { words, patterns, isTabStop }) {
  const { id, recordIndex, timestamp, role } = match;
  const [chosen2, index] = [place(), String(recordIndex)];
  const isRanked = "passage" in match;
  const text = dropMarkdown(isRanked ? match.passage : match.excerpt);
  const start = patterns.map((pattern) => text.search(pattern)).find((at) => at >= 0) ?? 0;
  const lead = text.lastIndexOf(" ", start - LEAD_CHARS);
  const facts = isRanked ? [
    row2?.project,
    match.totalCommits > 0 && plural(match.totalCommits, "commit"),
    match.missing.length > 0 && `lacks ${match.missing.join(", ")}`
  ] : [role === "user" ? "User" : "Agent", row2?.project];
  return h(
    `a.row.${isRanked ? "ranked" : "hit"}`,
    {
      href: sessionLink(id, { tab: "conversation", at: index, hit: index, words }),
      "data-key": `${isRanked} ${id} ${index}`,
      "aria-current": id === chosen2.id && index === chosen2.hit ? "true" : void 0,
      tabindex: isTabStop ? 0 : -1
    },
    h("strong", {}, oneLine(row2 ? rowLabelOf(row2) : id)),
    h("time", {}, timestamp && age((state.now - Date.parse(timestamp)) / 1e3)),
    h(
      "span.about",
      {},
      h("span.meta", {}, oneLine(facts.filter(Boolean).join(" \xB7 "))),
      isRanked && h(`span.badge.${STANDING_TONES[match.standing]}`, {}, match.standing)
    ),
    h("span.detail", {}, markMatches(lead > 0 ? `\u2026${text.slice(lead + 1)}` : text, patterns))
  );
}

// src/surfaces/dashboard/page/roster/roster.ts
var MARKS = { waiting: "\u25C6", busy: "\u25B6", idle: "\u25CB", ended: "\u2013" };
var [FIRST_ROWS, FIRST_MATCHES, MORE_ROWS] = [40, 4, 100];
var more = { filter: "", rows: /* @__PURE__ */ new Map() };
function statusBadge({ status }) {
  return h(`span.badge.${status}`, {}, `${MARKS[status]} ${HEADINGS[status]}`);
}
function roster() {
  return h(
    "nav.roster",
    { "aria-label": "Sessions", onkeydown: moveFocus },
    overview.show(contents, "Reading the sessions\u2026")
  );
}
function contents({ kind, warnings }) {
  const { filter = "", project, agent, standing, id } = place();
  const all = allRows();
  const rows = matching(all, place());
  if (more.filter !== filter) more = { filter, rows: /* @__PURE__ */ new Map() };
  const groups = groupsOf(rows);
  const limitOf = (status) => (filter ? FIRST_MATCHES : FIRST_ROWS) + (more.rows.get(status) ?? 0);
  const shown = STATUSES.flatMap((status) => groups.get(status)?.slice(0, limitOf(status)) ?? []);
  const tabStop = shown.find((row2) => row2.id === id) ?? shown[0];
  const unknown = loadAppraisals(standing ? matching(all, { ...place(), standing: void 0 }) : shown);
  const auditing = standing && unknown > 0 && `Auditing ${unknown.toLocaleString()} more\u2026`;
  const problem = endedProblem() ?? (auditing && (appraisalProblem() ?? auditing));
  const list = STATUSES.map((status) => {
    const members = groups.get(status) ?? [];
    const hidden = members.length - limitOf(status);
    const showMore = () => {
      more.rows.set(status, (more.rows.get(status) ?? 0) + MORE_ROWS);
      redraw();
    };
    const count = h("span", {}, members.filter(({ parent }) => !parent).length.toLocaleString());
    return [
      status === "ended" && !filter && feeds(rows),
      members.length > 0 && h(`h2.group.${status}`, { "data-key": status }, `${MARKS[status]} ${HEADINGS[status]}`, count),
      members.slice(0, limitOf(status)).map((row2) => rowOf(row2, row2 === tabStop)),
      hidden > 0 && h(
        "button.quiet.more",
        { "data-key": status, onclick: showMore },
        `Show more (${hidden.toLocaleString()} left)`
      )
    ];
  });
  const nothing = standing ? "No finished session matches." : filter || project || agent ? "No title, project or branch matches." : "There is no session yet.";
  return [
    kind !== "replay" && filterControls(all, kind === "live"),
    h(
      "div.rows",
      { tabindex: -1 },
      banners(warnings),
      list,
      problem ? h("p.empty.loading", { role: "status" }, problem) : rows.length === 0 && h("p.meta.aside", {}, nothing),
      kind === "live" && hits(all)
    )
  ];
}
function groupsOf(rows) {
  const groupById = /* @__PURE__ */ new Map();
  return Map.groupBy(rows, ({ id, parent, status }) => {
    const group = groupById.get(parent) ?? status;
    groupById.set(id, group);
    return group;
  });
}
function rowOf(row2, isTabStop) {
  const { id, runtime, project, branch: branch3, statusSince, detail, parent, status, waitingFor } = row2;
  const { id: chosen2, view, standing } = place();
  return h(
    `a.row.${status}`,
    {
      // Whoever narrows the list by standing wants the findings.
      href: sessionLink(id, standing ? { tab: "changes" } : {}),
      "data-key": id,
      "aria-current": id === chosen2 && view !== "usage" ? "true" : void 0,
      tabindex: isTabStop ? 0 : -1
    },
    h("strong", {}, (parent ? "\u2514 " : "") + oneLine(rowLabelOf(row2))),
    h("time", {}, statusSince && age((state.now - Date.parse(statusSince)) / 1e3)),
    h(
      "span.about",
      {},
      h("span.meta", {}, oneLine([runtime, project, branch3 && `\u2387 ${branch3}`].filter(Boolean).join(" \xB7 "))),
      h("span.badges", {}, standingBadges(row2), overlapBadge(row2))
    ),
    status !== "ended" && h(
      "span.detail",
      {},
      waitingFor && h("b", {}, `${oneLine(waitingFor)}: `),
      status === "idle" ? dropMarkdown(detail) : oneLine(detail)
    )
  );
}
function moveFocus(event) {
  const { target } = event;
  if (event instanceof KeyboardEvent && event.key === "Enter" && !(target instanceof HTMLButtonElement)) {
    if (target instanceof HTMLInputElement) document.querySelector(".row")?.click();
    if (!(target instanceof HTMLSelectElement))
      setTimeout(() => document.querySelector(".panel")?.focus());
  }
  arrowKeys(".filter, .row, .feed a, .more", "ArrowUp", "ArrowDown")(event);
}

// src/features/cost/quota-text.ts
function quotaLine({ runtime, ...window2 }, now = Date.now()) {
  const left = secondsLeft(window2, now);
  const reset = Number.isNaN(left) ? "" : left > 0 ? `, resets in ${age(left)}` : ", and it has been reset since";
  return `${runtime}: ${Math.round(window2.usedPercent)}% of the ${lengthOf(window2)} limit used as of ${age(secondsOld(window2, now))} ago${reset}`;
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
  const place2 = `${plural(calls, "call")} ${span}, and in the long run a restart about every ${Math.round(calls / u)} costs least`;
  if (lamp === "green") return `${place2}. This length is within 10% of that cost`;
  return u < 1 ? place2 : `${place2}. This length costs ${Math.floor(br * 100)}% more`;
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

// src/surfaces/dashboard/page/cost/choices.ts
var choices = { id: "", toggledFolders: /* @__PURE__ */ new Set() };
function chooseFor(id) {
  if (choices.id === id) return;
  const trial = JSON.parse(sessionStorage.getItem(nameTrial(id)) ?? "null") ?? void 0;
  choices = { id, trial, toggledFolders: /* @__PURE__ */ new Set() };
}
function choose(change2) {
  Object.assign(choices, change2);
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
  const apply = () => post("baseline", { id: cost.id, ...trial }).then(
    () => choose({ trial: void 0 }),
    (error) => notify(errorMessage(error))
  );
  const tryDefaults = () => choose({ trial: { choice: { excluded: [], included: [] }, base: saved } });
  const startsOpen = choices.foldersStartOpen ??= buckets.resources.length <= OPEN_UP_TO;
  const rowsOf = (branch3) => {
    const isOpen = startsOpen !== choices.toggledFolders.has(branch3.path);
    const children = isOpen && branch3.children.length > 0 && h("ul", {}, branch3.children.map(rowsOf));
    return h("li", { "data-key": branch3.path }, row(branch3, isOpen, saved), children);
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
        h(trial ? "button.primary" : "button", { "aria-disabled": !trial, onclick: () => trial && apply() }, "Apply")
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
function row(branch3, isOpen, saved) {
  const { path, name, leaves, children } = branch3;
  const selected = leaves.filter((leaf) => leaf.selected).length;
  const worst = leaves.find(({ lamp }) => lamp === "red") ?? leaves.find(({ lamp }) => lamp === "amber");
  const toggle2 = () => {
    const { toggledFolders } = choices;
    if (!toggledFolders.delete(path)) toggledFolders.add(path);
    redraw();
  };
  const tick2 = (isSelected) => {
    const { base = saved, choice: before = base } = choices.trial ?? {};
    const choice = ticked(before, branch3, isSelected);
    for (const leaf of leaves) leaf.selected = isSelected;
    return choose({ trial: JSON.stringify(choice) === JSON.stringify(base) ? void 0 : { choice, base } });
  };
  return h(
    "div.node",
    {},
    children.length > 0 ? h(
      "button.quiet.fold",
      { onclick: toggle2, "aria-expanded": isOpen, "aria-label": `Contents of ${oneLine(name)}` },
      isOpen ? "\u25BE" : "\u25B8"
    ) : h("span.fold", {}),
    h(
      "label.name",
      {},
      h("input", {
        type: "checkbox",
        checked: selected === leaves.length,
        indeterminate: selected > 0 && selected < leaves.length,
        onchange: ({ currentTarget }) => tick2(currentTarget.checked)
      }),
      oneLine(name)
    ),
    worst && !(isOpen && children.length > 0) && h(`span.badge.${worst.lamp}`, {}, `${worst.lamp === "red" ? "\u25A0" : "\u25B2"} paid ${worst.churn.toFixed(1)}\xD7`),
    h("span.size", {}, tokens(branch3.tokens))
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
  const swatch2 = (at) => h("svg", { width: 10, height: 10, "aria-hidden": true }, h(`rect.share-${at}`, { width: 10, height: 10, rx: 2 }));
  return [
    h("svg.shares", { width: "100%", height: 14, "aria-hidden": true }, segments),
    h(
      "p.legend",
      {},
      parts.map(([label, count], at) => h("span", {}, swatch2(at), `${label} ${tokens(count)}`))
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
    const columns2 = ticks(this.maxX, Math.min(this.maxX, this.width / 80)).map(
      (value) => h("text", { x: this.x(value), y: HEIGHT - 6, "text-anchor": "middle" }, value === 0 ? "call 0" : String(value))
    );
    const attributes = { width: this.width, height: HEIGHT, role: "img", "aria-label": description };
    return h("div.chart", {}, h("svg", attributes, h("g.axes", {}, rows, columns2), content));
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
  const place2 = isNearTop ? { x: x + (calls > red ? -26 : 24), y: y + 5 } : { x, y: y - 12 };
  return h(
    `g.now.${lamp}`,
    {},
    h("circle", { cx: x, cy: y, r: 6 }),
    h("text", { ...place2, "text-anchor": "middle" }, "now")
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
function historyCard({ history: history2, cost }, width) {
  const latest = history2.length - 1;
  const epoch = Math.min(choices.epoch ?? latest, latest);
  const points = history2[epoch] ?? [];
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
      "aria-disabled": !history2[epoch + by],
      onclick: () => history2[epoch + by] && choose({ epoch: epoch + by === latest ? void 0 : epoch + by })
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
var listPromptSteps = lazy2(() => {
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
  const root2 = opener.getRootNode();
  const dialog = (root2 instanceof ShadowRoot ? root2 : document.body).appendChild(document.createElement("dialog"));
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
    const onclick = () => save2([[draft.model, null]]);
    forget.replaceChildren(draft.own ? h("button", { type: "button", onclick }, "Forget mine") : "");
    problem.textContent = complaint;
  };
  const save2 = async (prices) => {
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
    return save2(prices);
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
var remote3 = new Remote();
function costView(id, version) {
  chooseFor(id);
  const { trial } = choices;
  const load = () => trial ? post("what-if", { id, ...trial }) : get("cost", { id });
  return remote3.want(id, JSON.stringify([version, trial]), load).show(cards);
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

// src/surfaces/dashboard/page/session/list-card.ts
var FEW_ITEMS = 6;
function listCard(title, items, end, pinned = []) {
  const kept = /* @__PURE__ */ new Set([...end === "first" ? items.slice(0, FEW_ITEMS) : items.slice(-FEW_ITEMS), ...pinned]);
  const isFolded = items.length > kept.size + 1 && !isUnfolded(title);
  const label = `Show ${items.length - kept.size} ${end === "first" ? "more" : "earlier"}`;
  const button = isFolded && h("button.quiet.more", { onclick: () => toggle(title) }, label);
  return items.length > 0 && h(
    "section.card",
    { "data-key": title },
    h("h3", {}, title),
    end === "last" && button,
    isFolded ? items.filter((item) => kept.has(item)) : items,
    end === "first" && button
  );
}

// src/surfaces/dashboard/page/session/findings.ts
var GRAVE = /* @__PURE__ */ new Set(["false-claim", "failing-check"]);
function findingsCard(findings) {
  const lines = findings.map(
    ({ kind, text, session: session2, turn, ref }) => h(
      "div.finding",
      {},
      h(`span.badge.${GRAVE.has(kind) ? "red" : "amber"}`, {}, kind.replace("-", " ")),
      h("p.prose", {}, inline(oneLine(text))),
      h("p.actions", {}, evidenceLinks(session2, turn, ref))
    )
  );
  return listCard("Findings", lines, "first");
}
function evidenceLinks(id, turn, ref) {
  return [
    ref && h("a.link.meta", { href: callLink(id, turn, ref) }, `call ${ref}`),
    !ref?.startsWith(`${turn}.`) && h("a.link.meta", { href: callLink(id, turn) }, `turn ${turn}`)
  ];
}

// src/surfaces/dashboard/page/session/branch.ts
var READ_AGAIN_MS2 = 6e4;
var remote4 = new Remote({ isCostly: true });
var typed;
function branch2({ id, version }) {
  const { range } = place();
  const clock = Math.floor(state.now / READ_AGAIN_MS2);
  remote4.want(`${id} ${range} ${visit}`, `${version} ${clock}`, () => get("branch", { id, range }));
  const content = remote4.show(cards2, "Tracing the commits to their sessions\u2026");
  return remote4.value || range ? [rangeForm(remote4.value, range), content] : content;
}
function rangeForm(view, asked) {
  const range = (typed?.visit === visit ? typed.range : void 0) ?? asked ?? view?.audit.range ?? "";
  const onsubmit = (event) => {
    event.preventDefault();
    go(linkTo({ range: (typed?.visit === visit ? typed.range : range).trim() }));
  };
  const input = h("input", {
    type: "text",
    value: range,
    spellcheck: "false",
    placeholder: "main..HEAD",
    oninput: ({ currentTarget }) => typed = { visit, range: currentTarget.value }
  });
  return h(
    "form.range",
    { onsubmit },
    h("label", {}, "Commits", input),
    h("button", {}, "Audit"),
    view && h("span.meta", {}, oneLine(`in ${view.repository}`))
  );
}
function cards2({ audit, totals, checks }) {
  const { standing, reason, findings, sessions, commits, warnings } = audit;
  const numbers = new Map(sessions.map(({ id }, at) => [id, at + 1]));
  return h(
    "div.changes",
    {},
    banners(warnings),
    renderStanding(standing, reason),
    findingsCard(findings),
    h("p.meta", { "data-key": "totals" }, totals),
    listCard(
      "Commits",
      commits.map((commit) => commitLine(commit, numbers)),
      "first"
    ),
    listCard("Sessions", sessions.map(sessionLine), "first"),
    listCard("Checks", checks.map(checkLine), "first")
  );
}
function commitLine({ hash, subject, sessions, isMerge }, numbers) {
  return h(
    "p.item",
    {},
    h("code", {}, hash.slice(0, 7)),
    h("span", {}, oneLine(subject)),
    sessions.map(
      ({ id, by }) => h(
        "a.link.meta",
        { href: sessionLink(id, { tab: "changes" }), title: `Traced by its ${by}` },
        `session ${numbers.get(id)}`
      )
    ),
    isMerge && h("span.badge", {}, "merge"),
    !isMerge && sessions.length === 0 && h("span.badge.amber", {}, "no session explains it")
  );
}
function sessionLine({ id, title, task, decisions, standing, spendUsd }, at) {
  const facts = [id.split(":")[0], spendUsd !== null && dollars(spendUsd)].filter(Boolean);
  return h(
    "div",
    {},
    h(
      "p.item",
      {},
      h("a.link", { href: sessionLink(id, { tab: "changes" }) }, oneLine(`${at + 1}. ${task ?? title ?? id}`)),
      h(`span.badge.${STANDING_TONES[standing]}`, {}, standing),
      h("span.meta", {}, facts.join(" \xB7 "))
    ),
    decisions.map((decision) => h("p.meta.notes", {}, oneLine(decision)))
  );
}
function checkLine(check) {
  const { command, session: session2, ref, verdict: verdict2, isCurrent, outcome } = check;
  const [tone] = verdict2 === "passed" && !isCurrent ? ["amber"] : endingOfCheck(check);
  return h(
    "p.item",
    {},
    h("code", {}, oneLine(command)),
    h(`span.badge.${tone}`, {}, outcome),
    evidenceLinks(session2, Number.parseInt(ref), ref)
  );
}

// src/work/account.ts
function isFlagged(status) {
  return status !== "backed" && status !== "unchecked";
}

// src/io/bytes/json.ts
var EMPTY = Object.freeze({});
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return void 0;
  }
}

// src/surfaces/dashboard/page/session/calls.ts
var SHOWN_CHARS = 26;
var outputs = { id: "", byKey: /* @__PURE__ */ new Map() };
function callLine(caller, call) {
  const { ref, tool, text, notes, at } = call;
  const state2 = findState(caller, ref);
  const ending = wordAwaited(caller, ref) ?? call.ending;
  const [isSought, isOpen] = [place().call === ref, isCallOpen(caller, ref)];
  return h(
    `div.call.${ending?.[0] ?? ""}.${isSought ? "sought" : ""}`,
    { "data-key": state2.key, "data-at": at, "data-version": ref },
    h(
      "button.line",
      { "aria-expanded": isOpen, onclick: () => toggle(`call ${state2.key}`, isSought) },
      h("span.tool", {}, tool ? oneLine(tool) : "$"),
      h("span.text", {}, text),
      ending?.[1] && h("span.badge", {}, ending[1])
    ),
    notes && h("p.meta.notes", {}, notes),
    isOpen && h("div.output", {}, outputOf(caller.id, ref, state2, [text].flat().at(-1)))
  );
}
function isCallOpen(caller, ref) {
  return isUnfolded(`call ${findState(caller, ref).key}`, place().call === ref);
}
function wordAwaited({ calls, isBusy }, ref) {
  const awaits = calls[ref]?.awaits;
  if (!awaits) return void 0;
  return isBusy && awaits === "result" ? ["busy", "running"] : ["", "no result yet"];
}
function findState({ calls, version }, ref) {
  return calls[ref] ?? { key: ref, version };
}
function outputOf(id, ref, { key, version, awaits }, text) {
  if (outputs.id !== id) outputs = { id, byKey: /* @__PURE__ */ new Map() };
  const remote8 = outputs.byKey.get(key) ?? new Remote();
  outputs.byKey.set(key, remote8);
  const full = isUnfolded(`all of ${key}`);
  return remote8.want("", `${ref} ${version} ${full}`, () => get("output", { id, ref, full })).show(({ command, output, omitted, warnings }) => [
    command !== text || command.length > SHOWN_CHARS ? inputOf(command) : void 0,
    output && h("pre.result", { tabindex: 0 }, printable(output).trimEnd()),
    output === "" && h("p.meta", {}, "It printed nothing."),
    !(awaits && output === null) && banners(warnings),
    omitted && h("button.quiet.more", { onclick: () => toggle(`all of ${key}`) }, "Show what is cut")
  ]);
}
function inputOf(text) {
  const fields = text.startsWith("{") ? parseJson(text) : void 0;
  if (!isObject(fields)) return h("pre", {}, printable(text));
  return h(
    "dl.fields",
    {},
    Object.entries(fields).map(([name, value]) => [
      h("dt", {}, oneLine(name)),
      h("dd", {}, h("pre", {}, printable(typeof value === "string" ? value : JSON.stringify(value, void 0, 2))))
    ])
  );
}

// src/surfaces/dashboard/page/session/audit.ts
function auditCards(caller, audit) {
  const { standing, reason, findings, checks, claims, warnings } = audit;
  const doubts = claims.filter(({ status }) => isFlagged(status));
  const isFinding = (claim) => findings.some(({ kind, turn, ref }) => kind === "false-claim" && turn === claim.turn && ref === claim.ref);
  const checkLines = checks.map((check) => ({ check, line: checkLine2(caller, check) }));
  const pinned = checkLines.filter(({ check }) => check.verdict === "failed" || isCallOpen(caller, check.ref));
  return [
    banners(warnings),
    renderStanding(standing, reason),
    findingsCard(findings.map((finding) => ({ ...finding, session: caller.id }))),
    h(
      "dl.figures",
      { "data-key": "figures" },
      figuresOf(audit, doubts, (check) => wordAwaited(caller, check.ref) ?? endingOfCheck(check))
    ),
    listCard(
      "How each check last ended",
      checkLines.map(({ line }) => line),
      "last",
      pinned.map(({ line }) => line)
    ),
    listCard(
      "Other claims that were in doubt when made",
      doubts.filter((claim) => !isFinding(claim)).map((claim) => claimLine(caller.id, claim)),
      "last"
    ),
    listCard("Commits and pull requests", listPublished(caller.id, audit), "last")
  ];
}
function checkLine2(caller, check) {
  const { ref, command, summary, changedSince, subagent, turn } = check;
  const names = changedSince.slice(-3).map(folderName).join(", ");
  const changed = names && `changed since: ${names}${changedSince.length > 3 ? " and more" : ""}`;
  return callLine(caller, {
    ref,
    text: [subagent && h("span.by", {}, "subagent"), oneLine(command)],
    ending: endingOfCheck(check),
    notes: oneLine([`turn ${turn}`, summary, changed].filter(Boolean).join(" \xB7 "))
  });
}
function claimLine(id, { turn, quote, status, ref }) {
  const [tone, words] = DOUBTS[status];
  return h("p.item", {}, h("q", {}, oneLine(quote)), h(`span.badge.${tone}`, {}, words), evidenceLinks(id, turn, ref));
}
function listPublished(id, { commits, pullRequests }) {
  return [
    ...commits.map(
      ({ hash, subject, turn, ref, undone }) => h(
        "p.item",
        {},
        hash && h("code", {}, hash),
        h("span", {}, oneLine(subject ?? "A commit")),
        undone && h("span.badge", {}, "undone"),
        evidenceLinks(id, turn, ref)
      )
    ),
    ...pullRequests.map(({ url, turn, ref }) => h("p.item", {}, link(url, url), evidenceLinks(id, turn, ref)))
  ];
}

// src/surfaces/dashboard/page/session/patch.ts
var FIRST_LINES = 300;
function patchOf(patch2, key) {
  const lines = listHunkLines(patch2);
  const isCut = lines.length > 2 * FIRST_LINES && !isUnfolded(key);
  return [
    lazy("div.patch", `${isCut} ${patch2}`, () => renderRows(isCut ? lines.slice(0, FIRST_LINES) : lines)),
    isCut && h("button.quiet.more", { onclick: () => toggle(key) }, `Show all ${lines.length.toLocaleString()} lines`)
  ];
}

// src/surfaces/dashboard/page/session/changes.ts
var OPEN_CHARS = 3e4;
var remote5 = new Remote();
var defaults = { subject: "", isOpen: /* @__PURE__ */ new Map() };
function changes2(shown) {
  const { id, version } = shown;
  const { turn } = place();
  const load = async () => ({ ...await get("changes", { id, turn }), turn });
  return remote5.want(id, `${version} ${turn}`, load).show((value) => {
    if (value.turn !== turn && !document.querySelector(".changes")) return h("p.empty.loading", {}, "Reading\u2026");
    const { audit, calls, files, scratchFiles, turns: turns2 } = value;
    settleDefaults(`${id} ${value.turn} ${visit}`, value);
    const options = turns2.map(({ number, prompt: prompt2 }) => [String(number), `Turn ${number}: ${prompt2}`]);
    const picker = select(
      "Changes of",
      [["", "The whole session"], ...options],
      turn,
      (number) => go(linkTo({ turn: number }))
    );
    return h(
      "div.changes",
      {},
      !value.turn && auditCards({ ...shown, calls }, audit),
      h("div.title", { "data-key": "files" }, h("h3", {}, plural(files.length, "file")), turns2.length > 0 && picker),
      files.map((file) => fileCard(file, audit.cwd)),
      files.length === 0 && h("p.empty", {}, "No change to a file is recorded."),
      scratchFiles.length > 0 && h("p.meta", { "data-key": "scratch" }, "Not counted: temporary files, and the agent's own notes"),
      scratchFiles.map((file) => fileCard(file, audit.cwd))
    );
  });
}
function settleDefaults(subject, { files, scratchFiles, audit }) {
  if (defaults.subject !== subject) defaults = { subject, isOpen: /* @__PURE__ */ new Map() };
  const isShort = files.reduce((sum, { patch: patch2 }) => sum + (patch2?.length ?? 0), 0) <= OPEN_CHARS;
  const { at } = place();
  const settle = ({ path }, isOpen) => {
    if (!defaults.isOpen.has(path)) defaults.isOpen.set(path, isOpen || shortPath(path, audit.cwd) === at);
  };
  for (const file of files) settle(file, isShort);
  for (const file of scratchFiles) settle(file, false);
}
function fileCard(file, cwd) {
  const { path, turns: turns2, patch: patch2, note } = file;
  const key = `file ${path}`;
  const startsOpen = defaults.isOpen.get(path);
  const isOpen = isUnfolded(key, startsOpen);
  return h(
    "article.file",
    { "data-key": path, "data-at": isOpen && shortPath(path, cwd) },
    h(
      "button.line",
      { "aria-expanded": isOpen, onclick: () => toggle(key, startsOpen) },
      h("span.text", {}, h("bdi", { dir: "ltr" }, oneLine(changeWords(file, cwd)))),
      listFileLabels(file).map((label) => h("span.badge", {}, label)),
      lineCounts(file)
    ),
    isOpen && [
      h(
        "p.meta.actions",
        {},
        turns2.map((turn) => h("a.link", { href: linkTo({ turn: String(turn) }) }, `turn ${turn}`)),
        note
      ),
      patch2 && patchOf(patch2, `all of ${path}`)
    ]
  );
}

// src/surfaces/dashboard/page/session/milestones.ts
var SIGNS = { rewind: "\u21B6", compaction: "\u2261", interrupted: "\u25A0", failed: "\u2715" };
var known2 = { id: "", rewinds: /* @__PURE__ */ new Set() };
function milestoneLine({ milestone, text, recordIndex, timestamp }, at) {
  return h(
    `p.milestone.${milestone}`,
    { "data-key": `${milestone} ${recordIndex}`, "data-at": at },
    h("span", {}, `${SIGNS[milestone]} ${oneLine(text)}`),
    timeOf(timestamp)
  );
}
function announceRewinds(id, rewinds) {
  const keys = rewinds.map(({ recordIndex, text }) => `${recordIndex} ${text}`);
  const isNews = known2.id === id && keys.some((key) => !known2.rewinds.has(key));
  known2 = { id, rewinds: new Set(keys) };
  if (isNews) queueMicrotask(() => notify("The session was rewound. A line marks the place."));
}

// src/surfaces/dashboard/page/scrolling.ts
var SAVE_MS = 150;
var END_PX = 2;
var settled;
var lastEntry;
var strandedAt;
var saveTimer;
addEventListener(
  "scroll",
  () => {
    clearTimeout(saveTimer);
    saveTimer = setTimeout(save, SAVE_MS);
  },
  true
);
addEventListener("click", save, true);
function isFollowing() {
  const panel = panelOf();
  if (!panel?.querySelector(".log.ends") || panel.scrollTop === strandedAt) return false;
  return isAtEnd(panel);
}
function keepingPlace(draw) {
  const [wasFollowing, height] = [isFollowing(), panelOf()?.clientHeight];
  const anchors = entriesInView("[data-at], .changes > [data-key]").map((entry) => ({ entry, top: topOf(entry) }));
  draw();
  const panel = panelOf();
  if (!panel || panel.querySelector(":scope > .empty")) return void (settled = void 0);
  const key = panel.dataset.key ?? "";
  const latest = [...panel.querySelectorAll(".log > [data-at]")].at(-1);
  const ending = `${latest?.dataset.at} ${latest?.dataset.version}`;
  const anchor = anchors.find(({ entry }) => entry.isConnected);
  const isArrival = settled?.key !== key || settled.visit !== visit;
  if (isArrival) restore(panel, settled?.key === key);
  else if (wasFollowing && (ending !== lastEntry || height !== panel.clientHeight))
    panel.scrollTop = panel.scrollHeight;
  else if (anchor) panel.scrollTop += Math.trunc(topOf(anchor.entry) - anchor.top);
  else if (anchors[0]) showLastBefore(panel, Number(anchors[0].entry.dataset.at));
  const call = panel.querySelector(".sought");
  const hasComeToEnd = isArrival ? call !== null : !wasFollowing;
  strandedAt = hasComeToEnd && panel.scrollTop > 0 && isAtEnd(panel) ? panel.scrollTop : void 0;
  settled = isArrival && call?.querySelector(".loading") ? void 0 : { key, visit };
  lastEntry = ending;
}
function isAtEnd({ scrollHeight, scrollTop, clientHeight }) {
  return scrollHeight - scrollTop - clientHeight <= END_PX;
}
function showLastBefore(panel, at) {
  const entry = [...panel.querySelectorAll("[data-at]")].findLast(
    ({ dataset }) => Number(dataset.at) <= at
  );
  if (entry) panel.scrollTop += topOf(entry) - panel.clientHeight / 3;
}
function restore(panel, isSamePanel) {
  const { at, offset } = place();
  const entries = [...panel.querySelectorAll("[data-at]")];
  const entry = entries.find(({ dataset }) => dataset.at === at) ?? entries.find(({ dataset }) => Number(dataset.at) > Number(at));
  const mark = offset === void 0 && entry?.querySelector("mark, .sought");
  if (entry) panel.scrollTop += topOf(entry) + (Number(offset ?? -12) || 0);
  else if (panel.querySelector(".log")) panel.scrollTop = panel.scrollHeight;
  else if (offset || !isSamePanel) panel.scrollTop = Number(offset) || 0;
  const isLow = mark && mark.getBoundingClientRect().bottom - panel.getBoundingClientRect().top > panel.clientHeight * 0.7;
  if (isLow) panel.scrollTop += Math.max(0, topOf(mark) - panel.clientHeight / 4);
}
function save() {
  const panel = panelOf();
  if (!panel || settled?.visit !== visit) return;
  const [entry] = entriesInView("[data-at]");
  if (isFollowing()) return amend({ at: void 0, offset: void 0 });
  const offset = Math.round(entry ? -topOf(entry) : panel.scrollTop);
  amend({ at: entry?.dataset.at, offset: entry || offset ? String(offset) : void 0 });
}
function entriesInView(selector) {
  const panel = panelOf();
  const top = panel?.getBoundingClientRect().top ?? 0;
  const entries = [...panel?.querySelectorAll(selector) ?? []];
  const first = entries.findIndex((entry) => entry.getBoundingClientRect().bottom > top);
  if (!panel?.querySelector(".log") && (entries[first]?.getBoundingClientRect().top ?? 0) > top) return [];
  return first < 0 ? [] : entries.slice(first).filter((entry, at) => at === 0 || entry.matches("article")).slice(0, 5);
}
function topOf(element) {
  return element.getBoundingClientRect().top - (panelOf()?.getBoundingClientRect().top ?? 0);
}
function panelOf() {
  return document.querySelector(".panel");
}

// src/surfaces/dashboard/page/session/paging.ts
var Log = class {
  constructor(route, step, extentOf) {
    this.remote = new Remote();
    this.requests = 0;
    this.route = route;
    this.step = step;
    this.extentOf = extentOf;
  }
  show(query, version, draw) {
    const load = () => get(this.route, { ...query, ...this.nextRange() });
    this.remote.want(`${query.id} ${visit}`, JSON.stringify([query, version, this.requests]), load);
    return this.remote.show((value) => {
      const [earlier, shown, later] = this.extentOf(value);
      const [skip, until] = [earlier, later > 0 ? earlier + shown : void 0];
      return h(
        `div.log.${later > 0 ? "" : "ends"}`,
        {},
        earlier > 0 && this.button("earlier", earlier, { skip: Math.max(0, skip - this.step), until }),
        draw(value),
        later > 0 && this.button("later", later, { skip, until: earlier + shown + this.step })
      );
    });
  }
  /** Nothing leaves the page while it is read. Only a reader who follows the end has the start slide on. */
  nextRange() {
    const { asked, remote: remote8 } = this;
    this.asked = void 0;
    if (remote8.value === void 0) return { at: place().at };
    const [skip, shown, later] = this.extentOf(remote8.value);
    return asked ?? (isFollowing() && shown > 4 * this.step ? {} : { skip, until: later > 0 ? skip + shown : void 0 });
  }
  button(side, count, range) {
    const onclick = () => {
      this.asked = range;
      this.requests += 1;
      redraw();
    };
    return h("button.page", { "data-key": side, onclick }, `Show ${side} (${count} more)`);
  }
};

// src/surfaces/dashboard/page/session/conversation.ts
var log = new Log("conversation", 40, ({ earlier, entries, later }) => [
  earlier,
  entries.filter((entry) => !("ref" in entry)).length,
  later
]);
function conversation(shown) {
  const { tools, hit, filter = "", words = filter } = place();
  const markIn = ({ recordIndex }) => filter && String(recordIndex) === hit ? listPatterns(filter, words) : void 0;
  return log.show({ id: shown.id, tools: Boolean(tools) }, shown.version, (dialogue) => {
    const { entries, calls, milestones, rewinds, warnings } = dialogue;
    announceRewinds(shown.id, rewinds);
    const lines = [...entries, ...milestones];
    lines.sort((a, b) => a.recordIndex - b.recordIndex);
    return [
      banners(warnings),
      lines.map((line) => {
        if ("milestone" in line) return milestoneLine(line, line.recordIndex);
        return "ref" in line ? callOf({ ...shown, calls }, line) : messageOf(line, markIn(line));
      }),
      lines.length === 0 && h("p.empty", {}, "Nothing has been said yet.")
    ];
  });
}
function toolsOption() {
  const checked = Boolean(place().tools);
  const onchange = () => {
    amend({ tools: checked ? void 0 : "yes" });
    redraw();
  };
  return h("label.option", {}, h("input", { type: "checkbox", checked, onchange }), "Tool calls");
}
function callOf(caller, entry) {
  const { ref, toolName = "", text, isCommand, status, recordIndex } = entry;
  const isQuiet = !isCommand && status !== "error";
  return callLine(caller, {
    ref,
    tool: isCommand ? void 0 : toolName,
    text: oneLine(text.slice(toolName.length + 3)),
    ending: status === "pending" ? ["", "no result"] : isQuiet ? void 0 : endingOfRun(entry),
    at: recordIndex
  });
}
function messageOf(entry, marked) {
  const { role, text, recordIndex, timestamp } = entry;
  return h(
    `article.message.${role}.${marked ? "found" : ""}`,
    { "data-key": recordIndex, "data-at": recordIndex, "data-version": text.length },
    h("h3", {}, speakerOf(entry), timeOf(timestamp)),
    prose(wordEntry(entry), { key: `text ${recordIndex}`, marked })
  );
}

// src/surfaces/dashboard/page/session/download.ts
var KEPT_MS = 6e4;
function downloadButtons(id) {
  const button = (format, label) => h("button.quiet.more", { "aria-label": `Export as ${label}`, onclick: () => download(id, format) }, label);
  return h("p.meta.export", {}, "Export", button("html", "HTML"), button("markdown", "Markdown"));
}
async function download(id, format) {
  notify("Writing the export\u2026");
  try {
    const { name, text } = await get("download", { id, format });
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
    notify("Exported, with recognised secrets masked. Read it before you pass it on.");
  } catch (error) {
    notify(errorMessage(error));
  }
}

// src/surfaces/dashboard/page/session/pending.ts
function pendingCard({ row: { waitingFor, detail }, pending }) {
  if (!pending) return void 0;
  const { plan, questions, calls } = pending;
  const isUnrecorded = !plan && questions.length + calls.length === 0;
  return h(
    "section.pending",
    { tabindex: 0, "aria-label": "What it waits for" },
    h("h3", {}, `Waiting on you: ${oneLine(waitingFor ?? "")}`, h("span.meta", {}, "Answer in its own window.")),
    plan && prose(plan),
    questions.map(({ text, options }) => [
      prose(text),
      h(
        "ol.options",
        {},
        options.map(
          ({ label, description }) => h("li", {}, h("b", {}, oneLine(label)), " ", h("span.meta", {}, oneLine(description ?? "")))
        )
      )
    ]),
    calls.map(awaitedCall),
    isUnrecorded && h("p", {}, oneLine(detail) || "Its transcript does not show for what.")
  );
}
function awaitedCall({ tool, text, edits }, place2) {
  const hasOneFile = edits.length > 0 && edits.every(({ path }) => path === text);
  return [
    h("p.meta", {}, oneLine(tool)),
    !hasOneFile && h("pre", {}, printable(text)),
    edits.map(
      ({ path, patch: patch2 }, at) => h("article.file", {}, h("p.name", {}, oneLine(path)), patch2 && patchOf(patch2, `awaited ${place2} ${at}`))
    )
  ];
}

// src/features/turns/files-text.ts
var MAX_READS = 10;
function changesAmong(files) {
  const targets = new Set(files.map(({ movedTo }) => movedTo));
  return files.filter(({ action, path }) => action !== "read" && !(action === "write" && targets.has(path)));
}
function readLines(files, cwd) {
  const reads = files.filter(({ action }) => action === "read").map(({ path }) => shortPath(path, cwd));
  return reads.length > 0 ? [`read ${andMore(reads, MAX_READS)}`] : [];
}

// src/surfaces/dashboard/page/session/turns.ts
var [LAST_STEPS, LAST_CHECKS] = [6, 4];
var FOLDED_CHARS2 = 500;
var VERBS = { write: "Edit", delete: "Delete", move: "Move", read: "Read" };
var log2 = new Log("turns", 20, ({ turns: shown, totalTurns }) => {
  const earlier = (shown[0]?.number ?? 1) - 1;
  return [earlier, shown.length, totalTurns - earlier - shown.length];
});
function turns(shown) {
  return log2.show({ id: shown.id }, shown.version, (view) => {
    const { turns: listed, calls, rewinds, totalTurns, warnings } = view;
    announceRewinds(shown.id, rewinds);
    const rewindsAfter = ({ number, recordIndex }, next) => {
      const end = next?.recordIndex ?? (number === totalTurns ? Infinity : recordIndex);
      return rewinds.filter((rewind) => rewind.recordIndex > recordIndex && rewind.recordIndex < end);
    };
    const [first] = listed;
    const opening = (first?.number ?? 1) === 1 ? rewinds.filter(({ recordIndex }) => recordIndex < (first?.recordIndex ?? Infinity)) : [];
    return [
      banners(warnings),
      opening.map((rewind) => milestoneLine(rewind)),
      listed.map((turn, at) => [
        turnOf({ ...shown, calls }, turn, view),
        rewindsAfter(turn, listed[at + 1]).map((rewind) => milestoneLine(rewind))
      ]),
      listed.length === 0 && h("p.empty", {}, "There are no turns yet.")
    ];
  });
}
function turnOf(caller, turn, { cwd, changedFiles }) {
  const { number, outcome, timestamp, endedAt, prompt: prompt2, followUps, files, reply, subagents } = turn;
  const part = (label, items) => items.length > 0 && [h("dt", { "data-key": label }, label), h("dd", { "data-key": label }, items)];
  const said = (text, at) => prose(text, { key: `turn ${number} ${at}`, limit: FOLDED_CHARS2 });
  const seconds = (Date.parse(endedAt ?? "") - Date.parse(timestamp ?? "")) / 1e3;
  const changed = changedFiles[number] ?? 0;
  const steps = stepsOf(caller, turn, cwd);
  const openEnding = outcome === "open" && caller.isBusy ? "running" : "no end recorded";
  const subagentLink = (subagent, at) => h("a.link", { href: sessionLink(subagent), title: subagent }, `Subagent ${at + 1}`);
  return h(
    "article.card",
    { "data-key": number, "data-at": number, "data-version": `${endedAt} ${steps.length} ${reply?.length}` },
    h(
      "h3",
      {},
      `Turn ${number}`,
      h(`span.badge.${outcome}`, {}, outcome === "unknown" || outcome === "open" ? openEnding : outcome),
      seconds >= 1 && h("span.meta", {}, age(seconds)),
      changed > 0 && h(
        "a.link.meta",
        { href: sessionLink(caller.id, { tab: "changes", turn: String(number) }) },
        `${plural(changed, "file")} changed`
      ),
      timeOf(timestamp)
    ),
    h(
      "dl.turn",
      {},
      part("Asked", [prompt2 ?? [], ...followUps].flat().map(said)),
      part("Did", stepLines(caller, number, steps)),
      part(
        "Read",
        readLines(files, cwd).map((line) => h("p.meta", {}, oneLine(line.slice("read ".length))))
      ),
      part("With", subagents.length > 0 ? [h("p.actions", {}, subagents.map(subagentLink))] : []),
      part("Said", reply ? [said(reply, "reply")] : [])
    )
  );
}
function stepLines(caller, turn, steps) {
  const key = `steps ${turn}`;
  const checks = steps.filter(({ isCheck }) => isCheck).slice(-LAST_CHECKS);
  const failures = new Map(
    steps.filter(({ ending }) => ending?.[0] === "red").map((step) => [step.command ?? step.ref, step])
  );
  const kept = /* @__PURE__ */ new Set([...steps.slice(-LAST_STEPS), ...checks, ...failures.values()]);
  const few = steps.filter((step) => kept.has(step) || isCallOpen(caller, step.ref));
  const folds = steps.length > kept.size + 2;
  const isFolded = folds && !isUnfolded(key);
  const label = isFolded ? `Show all ${steps.length} steps` : "Show fewer";
  return [
    ...folds ? [h("button.quiet.more", { "aria-expanded": !isFolded, onclick: () => toggle(key) }, label)] : [],
    ...(isFolded ? few : steps).map((step) => callLine(caller, step))
  ];
}
function stepsOf({ calls }, { number, commands, changes: changes3, otherCalls, subagents }, cwd) {
  const by = (subagent) => subagent && h("span.by", {}, `subagent ${subagents.indexOf(subagent) + 1}`);
  const placeOf = ({ ref }) => Number(ref.split(".")[1]);
  const steps = [
    ...commands.map((run) => ({
      ref: run.ref,
      text: [by(run.subagent), oneLine(run.command.slice(0, 400))],
      ending: endingOfRun(run),
      notes: run.verdict !== "passed" && run.summary && oneLine(run.summary),
      isCheck: run.verdict !== null,
      command: run.command
    })),
    ...changesAmong(changes3).map(({ ref, action, path, movedTo, subagent, ...counts }) => ({
      ref,
      tool: VERBS[action],
      text: h("bdi", { dir: "ltr" }, by(subagent), oneLine(changeWords({ path, movedTo }, cwd)), lineCounts(counts))
    })),
    ...otherCalls.map(({ ref, tool, label, failed }) => ({
      ref,
      tool,
      text: oneLine(label),
      ending: failed ? ["red", "failed"] : void 0
    }))
  ];
  const { call = "" } = place();
  if (calls[call] && call.startsWith(`${number}.`) && !steps.some(({ ref }) => ref === call))
    steps.push({ ref: call, tool: "Call", text: call });
  return steps.sort((a, b) => placeOf(a) - placeOf(b));
}

// src/surfaces/dashboard/page/session/session.ts
var BUSY_MS = 1e4;
var PANELS = {
  conversation,
  turns,
  changes: changes2,
  branch: branch2,
  cost: ({ id, version }) => costView(id, version)
};
var remote6 = new Remote();
var pulse = 0;
function session(id) {
  if (!document.hidden) pulse = state.pulse;
  const listed = allRows().find((row2) => row2.id === id);
  const isUnwritten = listed?.revision === "";
  remote6.want(id, pulse, () => get("session", { id }));
  const tab = TABS.find((each) => each === place().tab) ?? "conversation";
  const draw = ({ row: { revision, status } }) => {
    const isClocked = status === "busy" && overview.value?.kind === "live" && !document.hidden;
    const version = tab === "cost" ? String(pulse) : `${revision} ${isClocked && Math.floor(state.now / BUSY_MS)}`;
    return PANELS[tab]({ id, version, isBusy: status === "busy" });
  };
  return [
    heading2(id, remote6.value?.row ?? listed, tab),
    h(
      "div.panel",
      { "data-key": `${id} ${tab}`, tabindex: 0, role: "region", "aria-label": tab },
      isUnwritten && !remote6.value ? h("p.empty", {}, "This session has no transcript yet.") : remote6.show(draw)
    ),
    remote6.value && pendingCard(remote6.value)
  ];
}
function heading2(id, row2, tab) {
  const { cwd, branch: branch3, resumeCommand, parent } = row2 ?? {};
  const tabLink = (name) => h(
    "a",
    { href: sessionLink(id, { tab: name }), "aria-current": name === tab ? "page" : void 0 },
    capitalise(name)
  );
  const jump = (label, sign, at) => h(
    "button.quiet",
    { "aria-label": `Jump to the ${label}`, onclick: () => go(linkTo({ at, hit: void 0 })) },
    `${sign} ${label}`
  );
  const tabs = TABS.filter((name) => name !== "branch" || overview.value?.kind !== "replay");
  const title = oneLine(row2 ? rowLabelOf(row2) : id);
  return h(
    "header.heading",
    {},
    h(
      "div.title",
      {},
      h("h2", { title }, title),
      row2 && statusBadge(row2),
      parent && (allRows().some((each) => each.id === parent) ? h("a.link", { href: sessionLink(parent) }, "Its parent") : h("span.badge", { title: parent }, "subagent")),
      resumeCommand && h(
        "button",
        { title: resumeCommand, onclick: () => copy(resumeCommand, "Copied. Run it in a terminal.") },
        "Copy resume command"
      )
    ),
    h(
      "div.facts",
      {},
      h("p.meta.text", {}, oneLine([cwd, branch3 && `\u2387 ${branch3}`, id].filter(Boolean).join(" \xB7 "))),
      row2?.revision && downloadButtons(id)
    ),
    h(
      "div.toolbar",
      {},
      h("nav.tabs", { "aria-label": "Views of this session" }, tabs.map(tabLink)),
      (tab === "conversation" || tab === "turns") && h(
        "div.actions",
        {},
        tab === "conversation" && toolsOption(),
        jump("start", "\u2191", tab === "turns" ? "1" : "0"),
        jump("end", "\u2193", void 0)
      )
    )
  );
}

// src/surfaces/dashboard/page/theme.ts
var systemIsDark = matchMedia("(prefers-color-scheme: dark)");
var chosen = localStorage.getItem("theme");
systemIsDark.addEventListener("change", repaint);
function applyTheme() {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
}
function themeButton() {
  const other = isDark() ? "light" : "dark";
  const onclick = () => {
    chosen = other;
    localStorage.setItem("theme", other);
    repaint();
  };
  return h("button.quiet", { onclick, "aria-label": `Use the ${other} theme` }, isDark() ? "Light" : "Dark");
}
function repaint() {
  applyTheme();
  redraw();
}
function isDark() {
  return chosen ? chosen === "dark" : systemIsDark.matches;
}

// src/surfaces/dashboard/page/usage/colours.ts
var GOLDEN_ANGLE = 137.5;
var FIRST_HUE = 262;
var LIGHTNESSES = [0.58, 0.76, 0.47];
function assignColours(agents) {
  return new Map(
    agents.map((agent, at) => [
      agent,
      `oklch(${LIGHTNESSES[at % LIGHTNESSES.length]} 0.13 ${(FIRST_HUE + at * GOLDEN_ANGLE) % 360})`
    ])
  );
}
function swatch(fill) {
  return h(
    "svg.swatch",
    { width: 10, height: 10, "aria-hidden": true },
    h("rect", { fill, width: 10, height: 10, rx: 2 })
  );
}

// src/surfaces/dashboard/page/usage/periods.ts
var DAY_MS = 864e5;
function daysLater(day, count) {
  return new Date(Date.parse(day) + count * DAY_MS).toJSON().slice(0, 10);
}
function stretchesOf({ first, last }, most) {
  const length = countDays({ first, last });
  const unit = length <= most ? "day" : length <= 7 * most ? "week" : "month";
  const stretches = [];
  for (let day = first; day <= last; day = daysLater(day, 1)) {
    const current = stretches.at(-1);
    const begins = unit === "day" || (unit === "week" ? new Date(day).getUTCDay() === 1 : day.endsWith("-01"));
    if (current && !begins) current.last = day;
    else stretches.push({ first: day, last: day });
  }
  return { unit, stretches };
}
function stretchWords({ first, last }, withYear = true) {
  const format = new Intl.DateTimeFormat([], {
    day: "numeric",
    month: "short",
    year: withYear ? "numeric" : void 0,
    timeZone: "UTC"
  });
  return format.formatRange(new Date(first), new Date(last));
}
function nameOf({ first, last }) {
  return `${first}_${last}`;
}
function stretchIn(name = "") {
  const [, first = "", last = ""] = /^(2\d{3}-\d\d-\d\d)_(2\d{3}-\d\d-\d\d)$/.exec(name) ?? [];
  return Date.parse(first) <= Date.parse(last) ? { first, last } : void 0;
}
function weekAround(day) {
  const first = daysLater(day, -((new Date(day).getUTCDay() + 6) % 7));
  return { first, last: daysLater(first, 6) };
}
function monthAround(day) {
  const first = `${day.slice(0, 7)}-01`;
  return { first, last: daysLater(`${daysLater(first, 31).slice(0, 7)}-01`, -1) };
}
function findNeighbour(stretch, side) {
  const { first, last } = stretch;
  if (nameOf(monthAround(first)) === nameOf(stretch)) return monthAround(daysLater(side < 0 ? first : last, side));
  const shift = side * countDays(stretch);
  return { first: daysLater(first, shift), last: daysLater(last, shift) };
}
function countDays({ first, last }) {
  return (Date.parse(last) - Date.parse(first)) / DAY_MS + 1;
}

// src/surfaces/dashboard/page/usage/bars.ts
var FIRST_BARS = 8;
var LABELS = 4;
function usdOf(cells) {
  return cells.reduce((sum, { usd }) => sum + usd, 0);
}
function spentWords2(cells) {
  if (cells.every(({ isPriced }) => isPriced)) return dollars(usdOf(cells));
  return usdOf(cells) > 0 ? `over ${dollars(usdOf(cells))}` : "no price";
}
function columns(stretches, cells, colours) {
  const agents = [...colours].filter(([agent]) => cells.some(({ runtime, usd }) => runtime === agent && usd > 0));
  const parts = stretches.map(({ first, last }) => cells.filter(({ day }) => day >= first && day <= last));
  const most = Math.max(0.01, ...parts.map(usdOf));
  const chosen2 = place().days;
  const tabStop = stretches.find((stretch) => nameOf(stretch) === chosen2) ?? stretches.at(-1);
  const column = (stretch, at) => {
    const [part = [], days] = [parts[at], nameOf(stretch)];
    const change2 = stretch.first === stretch.last ? { days: days === chosen2 ? void 0 : days } : { period: days, days: void 0 };
    const label = `${stretchWords(stretch)}: ${spentWords2(part)}`;
    let top = 100;
    const segments = agents.map(([agent, fill]) => {
      const height = 100 * usdOf(part.filter(({ runtime }) => runtime === agent)) / most;
      top -= height;
      return height > 0 && h("rect", { fill, y: `${top}%`, width: "100%", height: `${height}%` });
    });
    return h(
      "a.column",
      {
        href: linkTo(change2),
        title: label,
        "aria-label": label,
        "aria-current": days === chosen2 ? "true" : void 0,
        tabindex: stretch === tabStop ? 0 : -1
      },
      h("svg", { width: "100%", height: "100%" }, segments),
      (stretches.length - 1 - at) % Math.ceil(stretches.length / LABELS) === 0 && h("span", {}, stretchWords({ first: stretch.first, last: stretch.first }, false))
    );
  };
  const rules = ticks(most, 4).map((value) => {
    const y = `${100 - 100 * value / most}%`;
    return [
      h("line", { x1: 0, x2: "100%", y1: y, y2: y }),
      h("text", { x: -8, y, dy: 4, "text-anchor": "end" }, dollars(value).replace(".00", ""))
    ];
  });
  return [
    h(
      "div.columns",
      { onkeydown: arrowKeys("a", "ArrowLeft", "ArrowRight") },
      h("svg.axes", { "aria-hidden": true }, rules),
      stretches.map(column)
    ),
    colours.size > 1 && h(
      "p.legend",
      {},
      agents.map(([agent, fill]) => h("span", {}, swatch(fill), agent))
    )
  ];
}
function ranking(title, groups, barOf) {
  const ranked2 = [...groups].map(([key, cells]) => ({ key, cells, usd: usdOf(cells) })).sort((a, b) => b.usd - a.usd);
  let limit = FIRST_BARS;
  while (isUnfolded(`${title} ${limit}`)) limit *= 5;
  const bars = ranked2.slice(0, limit).map(({ key, cells, usd }) => {
    const { label, note, href, isChosen, colour } = barOf(key, cells);
    return h(
      href ? "a.rank" : "div.rank",
      { href, "data-key": key, "aria-current": isChosen ? "true" : void 0 },
      h("span.text", {}, colour && swatch(colour), oneLine(label), note && h("span.meta", {}, ` ${oneLine(note)}`)),
      h("b", {}, spentWords2(cells)),
      h("progress", { value: usd, max: ranked2[0]?.usd || 1, "aria-hidden": true })
    );
  });
  return h(
    "section.card",
    { "data-key": title },
    h("h3", {}, title),
    bars,
    ranked2.length > limit && h(
      "button.quiet.more",
      { onclick: () => toggle(`${title} ${limit}`) },
      `Show more (${ranked2.length - limit} left)`
    )
  );
}

// src/features/cost/spend/spend.ts
var LISTS = ["unpricedModels", "clientPricedModels", "ownPricedModels", "unpricedTiers"];
function noSpend() {
  return {
    usage: { calls: 0, input: -0, output: -0, cacheRead: -0, cacheWrite: -0, cacheWriteHour: -0 },
    usd: -0,
    unpricedModels: [],
    clientPricedModels: [],
    ownPricedModels: [],
    unpricedTiers: [],
    partialCalls: 0,
    callsWithoutInput: 0,
    sessionsLackingSubagents: 0
  };
}
function addSpend(sum, more2) {
  addTokens(sum.usage, more2.usage, more2.usage.calls);
  sum.usd += more2.usd;
  sum.partialCalls += more2.partialCalls;
  sum.callsWithoutInput += more2.callsWithoutInput;
  sum.sessionsLackingSubagents += more2.sessionsLackingSubagents;
  for (const key of LISTS) for (const name of more2[key]) addOnce(sum[key], name);
}
function addTokens(usage, tokens2, calls) {
  usage.calls += calls;
  usage.input += tokens2.input;
  usage.output += tokens2.output;
  usage.cacheRead += tokens2.cacheRead;
  usage.cacheWrite += tokens2.cacheWrite;
  usage.cacheWriteHour += tokens2.cacheWriteHour;
}
function addOnce(names, name) {
  if (!names.includes(name)) names.push(name);
}

// src/features/cost/spend/sum-notes.ts
function explainSum(spend) {
  const { clientPricedModels, ownPricedModels } = spend;
  const omissions = listOmissions(spend);
  const sources = [
    clientPricedModels.length > 0 && `No list price is known for ${clientPricedModels.join(", ")}, so the cost that the client recorded stands in.`,
    ownPricedModels.length > 0 && `Your own price is used for ${ownPricedModels.join(", ")}.`
  ].filter((note) => note !== false);
  return { isLowerBound: omissions.length > 0, notes: [...omissions, ...sources] };
}
function listOmissions(spend) {
  const { unpricedModels, unpricedTiers, partialCalls, callsWithoutInput, sessionsLackingSubagents } = spend;
  return [
    unpricedModels.length > 0 && `No price is known for ${unpricedModels.join(", ")}, so those calls are not in the dollars. references/prices.md says how to give one.`,
    unpricedTiers.length > 0 && `No price is known for ${unpricedTiers.join(", ")}, so those calls are counted at the standard rate.`,
    partialCalls > 0 && `The client recorded only the first few output tokens of ${plural(partialCalls, "call")}, so the spend is a lower bound.`,
    callsWithoutInput > 0 && `The client has not recorded the input of ${plural(callsWithoutInput, "call")}, so the spend is a lower bound.`,
    sessionsLackingSubagents > 0 && `${plural(sessionsLackingSubagents, "session")} asked for subagents, and none of their usage is on record.`
  ].filter((note) => note !== false);
}

// src/surfaces/dashboard/page/usage/caveats.ts
function explainCells(cells, unknown) {
  const sum = noSpend();
  for (const { doubtful } of cells) if (doubtful) addSpend(sum, doubtful);
  const lacking = new Set(cells.filter(({ doubtful }) => doubtful?.sessionsLackingSubagents).map(({ id }) => id));
  const explained = explainSum({ ...sum, sessionsLackingSubagents: lacking.size });
  if (unknown.length === 0) return explained;
  const agents = [...new Set(unknown.map(({ runtime }) => runtime))].join(" and ");
  const note = `The spend of ${plural(unknown.length, "session")} of ${agents} is unknown, and is left out.`;
  return { isLowerBound: true, notes: [...explained.notes, note] };
}

// src/surfaces/dashboard/page/usage/period-picker.ts
var PRESETS = [
  ["7", "Last 7 days"],
  ["30", "Last 30 days"],
  ["90", "Last 90 days"],
  ["all", "All time"]
];
var MONTH = new Intl.DateTimeFormat([], { month: "long", year: "numeric", timeZone: "UTC" });
function choosePeriod(days, today) {
  const own = stretchIn(place().period);
  if (own) return [nameOf(own), own];
  const [first = today, last = today] = [days[0], days.at(-1)];
  const name = PRESETS.find(([each]) => each === place().period)?.[0] ?? (last > daysLater(today, -30) ? "30" : "all");
  return [name, name === "all" ? { first, last } : { first: daysLater(today, 1 - Number(name)), last: today }];
}
function periodPicker(name, period, days) {
  const step = (side, label, sign) => h("button", { "aria-label": label, onclick: () => choose2(nameOf(findNeighbour(period, side))) }, sign);
  return [
    h(
      "div.period",
      {},
      step(-1, "The period before", "\u2039"),
      periodMenu(name, period, days),
      step(1, "The period after", "\u203A")
    ),
    h("div.period", {}, dateField("From", "first", period), h("span.meta", {}, "to"), dateField("To", "last", period))
  ];
}
function periodMenu(chosen2, period, days) {
  const listAround = (widen, word) => {
    const stretches = new Map(
      days.toReversed().map(widen).map((stretch) => [nameOf(stretch), stretch])
    );
    return [...stretches].map(([name, stretch]) => [name, word(stretch)]);
  };
  const months = listAround(monthAround, ({ first }) => MONTH.format(new Date(first)));
  const weeks = listAround(weekAround, stretchWords);
  const isListed = [...PRESETS, ...months, ...weeks].some(([name]) => name === chosen2);
  const option = ([value, text]) => h("option", { value, selected: value === chosen2, "data-key": value }, text);
  return h(
    "select",
    { "aria-label": "Period", onchange: ({ currentTarget }) => choose2(currentTarget.value) },
    !isListed && option([chosen2, stretchWords(period)]),
    PRESETS.map(option),
    h("optgroup", { label: "Months" }, months.map(option)),
    h("optgroup", { label: "Weeks" }, weeks.map(option))
  );
}
function dateField(label, end, period) {
  const take = (day) => {
    const name = nameOf(
      end === "last" ? { ...period, last: day } : { first: day, last: day > period.last ? day : period.last }
    );
    if (!stretchIn(name)) return;
    amend({ period: name, days: void 0 });
    redraw();
  };
  const min = end === "last" ? period.first : void 0;
  return h("input", {
    type: "date",
    "aria-label": label,
    value: period[end],
    min,
    onchange: ({ currentTarget }) => take(currentTarget.value)
  });
}
function choose2(period) {
  go(linkTo({ period, days: void 0 }));
}

// src/surfaces/dashboard/page/usage/usage.ts
var READ_AGAIN_MS3 = 6e4;
var PIXELS_OF_A_DAY = 7;
var ABSENCES = { deleted: "A deleted session", subagent: "A subagent whose parent is gone" };
var FACETS = [
  { key: "in", field: "project", title: "By project" },
  { key: "model", field: "model", title: "By model" },
  { key: "with", field: "runtime", title: "By agent" },
  { key: "home", field: "home", title: "By home" }
];
var remote7 = new Remote();
function usageView() {
  if (overview.value)
    remote7.want(
      overview.value.prices,
      `${stampMembers()} ${Math.floor(state.now / READ_AGAIN_MS3)}`,
      () => get("usage")
    );
  const content = remote7.show(usageOf, "Adding up every session\u2026");
  return h("div.panel", { "data-key": "usage", tabindex: 0, role: "region", "aria-label": "Usage" }, content);
}
function usageOf({ today, cells, unknown, quota, notes }) {
  const choices2 = place();
  const days = [...new Set([...cells, ...unknown].map(({ day }) => day))].sort();
  const [period, whole] = choosePeriod(days, today);
  const chosenDays = stretchIn(choices2.days);
  const span = chosenDays ?? whole;
  const chosen2 = narrow(cells, span);
  const caveats = explainCells(chosen2, narrow(unknown, span));
  const { unit, stretches } = stretchesOf(whole, innerWidth / PIXELS_OF_A_DAY);
  const agents = [...Map.groupBy(cells, ({ runtime }) => runtime)].sort(([, a], [, b]) => usdOf(b) - usdOf(a));
  const colours = assignColours(agents.map(([agent]) => agent));
  const splits = ({ field }) => field === "project" || field === "model" || cells.some((cell) => cell[field] !== cells[0]?.[field]);
  return h(
    "div.usage",
    {},
    h(
      "div.title",
      {},
      h("h2", {}, "Usage"),
      periodPicker(period, whole, days),
      chip("days", chosenDays && stretchWords(chosenDays)),
      FACETS.map(({ key }) => chip(key, choices2[key]))
    ),
    h("dl.figures", {}, figuresOf2(chosen2, span, caveats.isLowerBound)),
    quota.length > 0 && h("section.card.quota", {}, h("h3", {}, "Plan quota"), quota.map(quotaBar)),
    h("section.card.wide", {}, h("h3", {}, `By ${unit}`), columns(stretches, narrow(cells, whole), colours)),
    caveats.notes.length > 0 && h(
      "div.wide.caveats",
      {},
      caveats.notes.map((note) => h("p.meta", {}, oneLine(note)))
    ),
    chosen2.length > 0 ? sessionsCard(chosen2) : h("p.empty.wide", {}, "No use is on record for this period."),
    FACETS.filter(splits).map((facet) => facetCard(facet, narrow(cells, span, facet), colours)),
    notes.map((note) => h("p.meta.wide", {}, `Over all time: ${oneLine(note)}`))
  );
}
function narrow(cells, { first, last }, own) {
  const choices2 = place();
  const facets = FACETS.filter((facet) => facet !== own && choices2[facet.key]);
  return cells.filter(
    (cell) => cell.day >= first && cell.day <= last && facets.every(({ key, field }) => cell[field] === choices2[key])
  );
}
function chip(key, label) {
  const attributes = { href: linkTo({ [key]: void 0 }), "aria-label": `Remove ${oneLine(label ?? "")}` };
  return label && h("a.chip", attributes, `${oneLine(label)} \u2715`);
}
function facetCard({ key, field, title }, cells, colours) {
  return cells.length > 0 && ranking(
    title,
    Map.groupBy(cells, (cell) => cell[field]),
    (label) => {
      const isChosen = place()[key] === label;
      const colour = field === "runtime" ? colours.get(label) : void 0;
      return { label, isChosen, colour, href: linkTo({ [key]: isChosen ? void 0 : label }) };
    }
  );
}
function figuresOf2(cells, span, isLowerBound) {
  const sum = (key) => cells.reduce((total, cell) => total + cell[key], 0);
  const distinct = (key) => new Set(cells.map((cell) => cell[key])).size;
  return [
    figure(
      isLowerBound && cells.length > 0 ? "Spent, at least" : "Spent",
      usdOf(cells) > 0 ? dollars(usdOf(cells)) : spentWords2(cells),
      "at API prices, whatever your plan"
    ),
    figure("Tokens", tokens(sum("tokens")), `in ${sum("calls").toLocaleString()} calls`),
    figure("Sessions", distinct("id").toLocaleString(), `in ${plural(distinct("project"), "project")}`),
    figure("Days with work", String(distinct("day")), stretchWords(span))
  ];
}
function sessionsCard(cells) {
  const rows = new Map(allRows().map((row2) => [row2.id, row2]));
  return ranking(
    "By session",
    Map.groupBy(cells, ({ id }) => id),
    (id, [cell]) => {
      const row2 = rows.get(id);
      const { absence, project } = cell ?? {};
      const unlisted = absence ? `${ABSENCES[absence]}, ${id}` : id;
      const href = absence === "deleted" ? void 0 : sessionLink(id, { tab: "cost" });
      return { label: row2 ? rowLabelOf(row2) : unlisted, note: project, href };
    }
  );
}
function quotaBar(quota) {
  const isReset = Date.parse(quota.resetsAt ?? "") <= state.now;
  return h(
    `div.bar.${quota.usedPercent >= 80 && !isReset ? "hot" : ""}`,
    {},
    h(isReset ? "p.meta" : "p", {}, oneLine(quotaLine(quota, state.now))),
    !isReset && h("progress", { value: quota.usedPercent, max: 100, "aria-hidden": true })
  );
}

// src/surfaces/dashboard/page/frame.ts
var CONNECTIONS = {
  connecting: "\u25CC Connecting",
  live: "\u25CF Connected",
  silent: "\u25CC Not answering",
  lost: "\u2715 Disconnected",
  stale: "\u2715 Disconnected"
};
var KINDS = { live: "", replay: "Replay: nothing is saved", demo: "Demo: generated data" };
var PROBLEMS = {
  silent: "The dashboard does not answer, so this may be out of date. If you suspended it with Ctrl-Z, resume it with fg.",
  lost: "The dashboard has stopped, so this is what it last showed. Start it again for a new URL.",
  stale: 'The dashboard was started again, and has a new URL. "dashboard status" prints it.'
};
function frame() {
  const { connection, notice } = state;
  const { kind, playback } = overview.value ?? {};
  const { view, id } = place();
  const viewLink = (name, label, isCurrent) => h("a", { href: linkTo({ view: name }), "aria-current": isCurrent ? "page" : void 0 }, label);
  return h(
    "div.app",
    // On a narrow screen only one side shows.
    { "data-side": view === "usage" || id && !view ? "main" : "roster" },
    h(
      "header.top",
      {},
      h("h1", {}, "session-observer"),
      h(
        "nav.views",
        { "aria-label": "Views" },
        viewLink("sessions", "Sessions", view !== "usage"),
        viewLink("usage", "Usage", view === "usage")
      ),
      kind && KINDS[kind] && h("span.kind", {}, KINDS[kind]),
      h("span.connection", { role: "status", "data-state": connection }, CONNECTIONS[connection]),
      kind === "live" && notificationsButton(),
      themeButton()
    ),
    PROBLEMS[connection] && h("p.banner", { role: "alert" }, PROBLEMS[connection]),
    playback && playbackBar(playback, state.now),
    h("div.sides", {}, roster(), h("main", {}, view === "usage" ? usageView() : id ? session(id) : noSession())),
    h("p.notice", { role: "status" }, notice)
  );
}
function noSession() {
  return overview.value && !endedProblem() && h("p.empty", {}, "Start an agent, and its session will appear here.");
}

// src/surfaces/dashboard/page/main.ts
var root = document.body.appendChild(document.createElement("div"));
var focusedVisit;
function render() {
  loadOverview();
  chooseFirstSession();
  const focused = document.activeElement;
  keepingPlace(() => drawWithCharts(root, frame));
  if (focused instanceof HTMLElement && focused !== document.body) keepFocus(focused);
  focusSoughtCall();
  if (overview.value) announce(overview.value);
  if (place().view === "usage" || place().tab === "branch" || !root.querySelector(".panel > .loading")) loadEnded();
}
function chooseFirstSession() {
  const { playback, kind } = overview.value ?? {};
  const { id, view, tab } = place();
  const first = id ? void 0 : playback?.id ?? allRows()[0]?.id;
  if (first)
    amend({
      id: first,
      view: view ?? (playback ? void 0 : "sessions"),
      tab: tab ?? (kind === "demo" ? "cost" : void 0)
    });
}
function keepFocus(focused) {
  const candidates = [
    focused,
    ...root.querySelectorAll(".panel"),
    ...root.querySelectorAll(".row[aria-current]")
  ];
  const shown = candidates.find((each) => each.checkVisibility());
  if (shown !== document.activeElement) shown?.focus({ preventScroll: true });
}
function focusSoughtCall() {
  const line = root.querySelector(".sought > .line");
  if (!line || focusedVisit === visit) return;
  focusedVisit = visit;
  line.focus({ preventScroll: true });
}
function focusFilter(event) {
  if (event.key !== "/" || event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  root.querySelector(".filter")?.focus();
}
applyTheme();
connect();
changes.addEventListener("change", render);
addEventListener("resize", render);
addEventListener("keydown", focusFilter);
render();
