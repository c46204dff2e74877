// Tokens that their vendor marks with a prefix or a shape.
import { endOf, type Span } from './spans.ts';
import { isRandom } from './values.ts';

/** As the vendors and the public secret scanners list them. */
const PREFIXES =
  `sk- sk_ rk_live_ rk_test_ whsec_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- gldt- glrt- glptt- glcbt- gloas- glft-
  glimt- glagent- glsoat- GR1348941 npm_ pypi- rubygems_ CLOJARS_ oy2 hf_ api_org_ gsk_ xai- pplx- r8_ nvapi- csk- fw_ tgp_v1_ tvly- fc-
  lsv2_ ls__ pcsk_ jina_ e2b_ sgp_ AIza GOCSPX- ya29. 1//0 ABSK xoxa- xoxb- xoxc- xoxd- xoxe- xoxe. xoxp- xoxr- xoxs- xapp- SG. xkeysib-
  xsmtpsib- key- re_ mlsn. shpat_ shpca_ shppa_ shpss_ sq0atp- sq0csp- EAAA EAAB EAAC EAAG EAAM dop_v1_ doo_v1_ dor_v1_ hvs. hvb. hvr. dp.st.
  dp.pt. dp.sa. dp.ct. ops_ pscale_ napi_ sbp_ sb_secret_ nfp_ vcp_ vck_ rnd_ fo1_ fm1a_ fm1r_ fm2_ HRKU- AVNS_ dapi dckr_pat_ dckr_oat_ pul- tskey-
  glc_ glsa_ eyJrIjoi sntrys_ sntryu_ NRAK- NRII- NRAA- dt0c01. phx_ squ_ sqp_ sqa_ CCIPAT_ bkua_ bkct_ AKCp cmVmdGtu ATATT ATCTT ATBB lin_api_ lin_oauth_
  ntn_ secret_ figd_ PMAK- CFPAT- pat-na1- pat-eu1- sl. tfp_ fio-u- EZAK EZTK duffel_ shippo_ FLWSECK rdme_ pnu_ p8e- LTAI AKID sha256~ cfut_ cfat_
  AGE-SECRET-KEY-1 sk.eyJ tk-us- ico- dnkey- apify_api_ waka_ xau_ pdl_ access-sandbox- access-production-`.split(
    /\s+/,
  );

const SHAPES = [
  String.raw`(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b`,
  // JSON web token, Twilio, Airtable, Terraform Cloud, Discord, Mailchimp, Microsoft Entra.
  String.raw`eyJ[\w-]{8,4000}\.[\w-]{8,}\.[\w.-]{3,}[\w-]`,
  String.raw`SK[\da-f]{32}\b`,
  String.raw`pat[A-Za-z\d]{14}\.[\da-f]{64}`,
  String.raw`[A-Za-z\d]{14}\.atlasv1\.[\w=-]{40,}`,
  String.raw`[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}`,
  String.raw`[\da-f]{32}-us\d{1,2}\b`,
  String.raw`[\w~.]{3}\dQ~[\w~.-]{31,34}`,
];
const SHAPE = new RegExp(`^(?:${SHAPES.join('|')})`);
const TELEGRAM = /(?<=\d{8}:)AA[\w-]{30,}/g;
/** A word that is long enough, with the dots and signs that some tokens have. */
const WORD = /\b\w[\w.~+/=-]{18,}/g;
/** Many vendors put the kind of key after their own name. */
const KIND_PREFIX = /^[a-z\d]{2,12}_(?:live|secret|sk|pat|api|key|token)_/;

export function* vendorTokens(text: string): Generator<Span> {
  if (text.includes(':AA')) for (const match of text.matchAll(TELEGRAM)) yield endOf(match, match[0].length);
  for (const { 0: word, index } of text.matchAll(WORD)) {
    // Most long words are names and paths in small letters.
    if (!/\d|[A-Z]{2}/.test(word)) continue;
    // A token can also follow a name, a folder or an escaped newline.
    const first = text[index - 1] === '\\' ? 1 : 0;
    const starts = [first, ...Array.from(word.matchAll(/[=/]/g), (sign) => sign.index + 1).slice(0, 12)];
    const start = starts.find((at) => isToken(word.slice(at, at + 4200), at > 0 && word[at - 1] === '/'));
    if (start !== undefined) yield { from: index + start, to: index + word.replace(/\.{1,3}$/, '').length };
  }
}

function isToken(word: string, isInPath: boolean): boolean {
  if (word.length < 19 || word.startsWith('pk_')) return false;
  if (SHAPE.test(word)) return true;
  const prefix = PREFIXES.find((known) => word.startsWith(known)) ?? KIND_PREFIX.exec(word)?.[0];
  // Base64 has slashes, after which any four letters turn up.
  if (prefix === undefined || (isInPath && !/[_-]/.test(prefix))) return false;
  const body = word.slice(prefix.length, 200);
  if (/\.[a-z]{2,4}$/.test(body) || /(.)\1{9}/.test(body.slice(0, 24))) return false;
  const [start = ''] = body.split('/');
  return /(?=[A-Za-z]{0,40}\d)[A-Za-z\d]{20}/.test(start) || isRandom(/^[a-z_-]*\//.test(body) ? start : body, 15);
}
