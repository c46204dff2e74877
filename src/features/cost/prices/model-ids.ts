// Providers and clients spell one model in many ways.

const PROVIDER = /^.*(?:\/|\b(?:anthropic|openai|google|deepseek|moonshotai|minimax|xai|zai)[.:])/;
/** A date, Bedrock's version, a context size, or a setting that does not change the price. */
const SUFFIX =
  /(?:[-@]\d{8}|-\d{4}-\d\d-\d\d|-v\d+:\d+|(?<=^claude.*)-(?:v\d|thinking)|\[1m\]|-1m|@default|-latest|-(?:x?high|low))+$/;
const PREVIEW = /-(?:preview|exp)(?:-\d\d-\d+|-customtools)?$|-00\d$/;

export function plainId(model: string): string {
  return model
    .slice(0, 200)
    .toLowerCase()
    .replace(PROVIDER, '')
    .replace(SUFFIX, '')
    .replace(PREVIEW, '')
    .replaceAll('.', '-')
    .replace(/^claude-(\d(?:-\d)?)-(opus|sonnet|haiku)/, 'claude-$2-$1');
}
