// A scripted stand-in for OpenAI's chat completions and for Gemini's API. It listens on 127.0.0.1 only.
//
//   node mock-chat.mjs RULES.json PORT REQUEST_LOG.jsonl
//
// RULES.json is read again for every request. It is a list of { when, replies }. The rule used is the one whose
// `when` occurs latest in the user's side of the conversation, and replies[n] is sent when the model has answered n times since.
// A reply is a list of "text", { think }, { tool, input }, { pause: ms } and { error: status }.
// A request that offers no tools, as for a title or a summary, gets a fixed answer.
// Each call uses 600 new tokens and 40 of output, and 1,000 cached ones for each earlier answer.
import { randomUUID } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const [rulesFile, port, requestLog] = process.argv.slice(2);

const isAnswer = ({ role }) => role === 'assistant' || role === 'model';

function replyTo(messages, tools) {
  if (!tools?.length) return ['Shop work'];
  const rules = JSON.parse(readFileSync(rulesFile, 'utf8'));
  for (const [at, message] of [...messages.entries()].reverse()) {
    if (message.role !== 'user') continue;
    // A peer's prompt that is only quoted must not choose its rule.
    const text = JSON.stringify(message).replace(/session_observer_news peer.*\/session_observer_news/, '');
    const placeOf = ({ when }) => text.lastIndexOf(when);
    const [rule] = rules.filter((each) => placeOf(each) >= 0).sort((a, b) => placeOf(b) - placeOf(a));
    if (rule) return rule.replies[messages.slice(at).filter(isAnswer).length] ?? ['UNSCRIPTED REQUEST'];
  }
  return ['UNSCRIPTED REQUEST'];
}

const openAi = {
  chunk: (model, delta, finish = null, usage) => ({
    id: 'chat',
    object: 'chat.completion.chunk',
    created: 1,
    model,
    choices: [{ index: 0, delta, finish_reason: finish }],
    usage,
  }),
  part(model, part, index) {
    if (typeof part === 'string') return this.chunk(model, { role: 'assistant', content: part });
    if (part.think) return this.chunk(model, { role: 'assistant', reasoning_content: part.think });
    const call = { name: part.tool, arguments: JSON.stringify(part.input) };
    return this.chunk(model, {
      role: 'assistant',
      tool_calls: [{ index, id: `call_${randomUUID().slice(0, 8)}`, type: 'function', function: call }],
    });
  },
  end(model, calls, cached) {
    const usage = {
      prompt_tokens: 600 + cached,
      completion_tokens: 40,
      total_tokens: 640 + cached,
      prompt_tokens_details: { cached_tokens: cached },
    };
    return this.chunk(model, {}, calls > 0 ? 'tool_calls' : 'stop', usage);
  },
  last: 'data: [DONE]\n\n',
};

const gemini = {
  chunk: (parts, finishReason, usageMetadata) => ({
    candidates: [{ content: { role: 'model', parts }, finishReason }],
    usageMetadata,
  }),
  part(_model, part) {
    return this.chunk([
      part.tool
        ? { functionCall: { name: part.tool, args: part.input } }
        : { text: part.think ?? part, thought: Boolean(part.think) },
    ]);
  },
  end(_model, _calls, cached) {
    return this.chunk([], 'STOP', {
      promptTokenCount: 600 + cached,
      candidatesTokenCount: 40,
      cachedContentTokenCount: cached,
    });
  },
  last: '',
};

async function answer(request, response) {
  const sendJson = (status, value) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
  if (request.method !== 'POST') return sendJson(404, {});
  const body = await json(request);
  appendFileSync(requestLog, `${JSON.stringify(body)}\n`);
  const messages = body.messages ?? body.contents ?? [];
  const reply = replyTo(messages, body.tools);
  if (reply[0].error) return sendJson(reply[0].error, { error: { message: 'The scripted model refuses.' } });
  if (request.url.includes(':generateContent')) return sendJson(200, gemini.chunk([{ text: '{}' }], 'STOP'));

  const api = body.contents ? gemini : openAi;
  const send = (chunk) => response.write(`data: ${JSON.stringify(chunk)}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  let calls = 0;
  for (const part of reply) {
    if (part.pause) await sleep(part.pause);
    else send(api.part(body.model, part, part.tool && calls++));
  }
  send(api.end(body.model, calls, 1000 * messages.filter(isAnswer).length));
  response.end(api.last);
}

createServer((request, response) => answer(request, response).catch(() => response.destroy())).listen(
  Number(port),
  '127.0.0.1',
  () => console.log('ready'),
);
