// A name that a person can remember and type: two words of the task, and a noun.
const NOUNS = `acorn anchor apple badger banjo beacon birch bison cabin camel canoe cedar comet coral crane daisy delta
  dolphin ember falcon fern fjord garnet gecko ginger harbor heron igloo island jasper kayak kettle koala lantern lemon
  lotus magnet mango maple meadow nectar oasis olive otter panda pebble pepper piano quartz rabbit raven river saddle
  salmon spruce tiger tulip turtle velvet violin walnut willow yarrow zebra`.split(/\s+/);

const FILLERS = new Set(
  `the and for with from that this then than into also all any are was were has have had not but you your can could should
  would will please why what when where which who how does did its our out now next some there them they redacted`.split(
    /\s+/,
  ),
);

/** `texts` are masked, and the best comes first. */
export function newToken(texts: string[], isTaken: (token: string) => boolean): string {
  const plain = texts.join(' ').slice(0, 4000).normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  const words = (plain.match(/\b[a-z]{3,14}\b/g) ?? []).filter((word) => !FILLERS.has(word));
  const stem = [...new Set([...words, 'carry', 'on'])].slice(0, 2).join('-');
  const first = Math.floor(Math.random() * NOUNS.length);
  for (let tries = 0; ; tries++) {
    const token = `${stem}-${NOUNS[(first + tries) % NOUNS.length]}${tries < NOUNS.length ? '' : `-${tries}`}`;
    if (!isTaken(token)) return token;
  }
}
