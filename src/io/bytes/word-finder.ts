// Looks for a word in bytes, sixteen at a time and whatever its case. JavaScript has no such instructions, so this is WebAssembly.

/** How many of the word's characters are compared. */
const PROBES = 6;
/** These rule out nearly every place by themselves. */
const FIRST_PROBES = [0, 2, 5];
/** Where each vector of one round starts. Several in a round take half the time. */
const SHIFTS = [0, 16, 32, 48];
const ROUND_BYTES = 16 * SHIFTS.length;
/** Of 64 KiB each. */
const PAGES = 2;

/** The little of the standard's API that is used. Node's own types leave it out. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: { bytes: { buffer: ArrayBuffer }; find(...args: number[]): number } };
};

export interface WordFinder {
  /** Where the bytes must be put, with 1 KiB to spare. */
  buffer: Buffer;
  /** Its test is false only if the first `length` bytes do not hold the word, which is ASCII of at most 500 characters. */
  testFor(word: string): (length: number) => boolean;
}

/** Nothing where Node cannot run it, as under a limit on virtual memory. */
export function createWordFinder(): WordFinder | undefined {
  try {
    const { bytes, find } = new WebAssembly.Instance(new WebAssembly.Module(moduleBytes())).exports;
    return {
      buffer: Buffer.from(bytes.buffer),
      testFor(word) {
        const places = eachProbe((probe) => [Math.round((probe * (word.length - 1)) / (PROBES - 1))]);
        const probes = [...places, ...places.map((place) => word.charCodeAt(place))];
        return (length) => find(length, ...probes) === 1;
      },
    };
  } catch {
    return undefined;
  }
}

function eachProbe(numbersFor: (probe: number) => number[]): number[] {
  return Array.from({ length: PROBES }, (_, probe) => numbersFor(probe)).flat();
}

// The binary format: https://webassembly.github.io/spec/core/binary/
const [I32, V128, NO_RESULT] = [0x7f, 0x7b, 0x40];
const [LOOP, IF, END, BRANCH_IF, RETURN, GET, SET, TEE] = [0x03, 0x04, 0x0b, 0x0d, 0x0f, 0x20, 0x21, 0x22];
const [CONSTANT, IS_ZERO, IS_LESS, ADD] = [0x41, 0x45, 0x48, 0x6a];
const VECTOR = {
  load: [0xfd, 0x00, 0],
  fill: [0xfd, 0x0f],
  andNot: [0xfd, 0x4f],
  or: [0xfd, 0x50],
  xor: [0xfd, 0x51],
  least: [0xfd, 0x77],
  hasNoZero: [0xfd, 0x63],
};

/** `find(length, ...places, ...characters)` gives 1 if, from some offset, each character stands at its place. */
function instructions(): number[] {
  // The numbers of its arguments and variables.
  const [length, places, characters] = [0, 1, 1 + PROBES];
  const [offset, caseBit, filled] = [1 + 2 * PROBES, 2 + 2 * PROBES, 3 + 2 * PROBES];
  const compare = (shift: number) => (probe: number, at: number) =>
    [
      [GET, offset, GET, places + probe, ADD, ...VECTOR.load, shift],
      [GET, filled + probe, ...VECTOR.xor],
      at > 0 ? VECTOR.or : [],
    ].flat();
  // A byte of the differences is zero where all the characters are as they should be.
  const differences = (probes: number[]) =>
    SHIFTS.flatMap((shift) =>
      [probes.flatMap(compare(shift)), [GET, caseBit, ...VECTOR.andNot], shift > 0 ? VECTOR.least : []].flat(),
    );
  const ifMatches = (probes: number[]) => [...differences(probes), ...VECTOR.hasNoZero, IS_ZERO, IF, NO_RESULT];
  return [
    [2, 1, I32, 1 + PROBES, V128],
    [CONSTANT, 0x20, ...VECTOR.fill, SET, caseBit],
    eachProbe((probe) => [GET, characters + probe, ...VECTOR.fill, SET, filled + probe]),
    [LOOP, NO_RESULT],
    ifMatches(FIRST_PROBES),
    ifMatches(eachProbe((probe) => [probe])),
    [CONSTANT, 1, RETURN, END, END],
    [GET, offset, CONSTANT, 0x80 | ROUND_BYTES, 0, ADD, TEE, offset, GET, length, IS_LESS, BRANCH_IF, 0, END],
    [CONSTANT, 0, END],
  ].flat();
}

function moduleBytes(): Uint8Array {
  const sized = (bytes: number[]) => [0x80 | (bytes.length & 0x7f), bytes.length >> 7, ...bytes];
  const name = (text: string) => sized([...Buffer.from(text)]);
  const sections = {
    types: [1, ...sized([1, 0x60, ...sized(Array(1 + 2 * PROBES).fill(I32)), 1, I32])],
    functions: [3, ...sized([1, 0])],
    memories: [5, ...sized([1, 0, PAGES])],
    exports: [7, ...sized([2, ...name('find'), 0, 0, ...name('bytes'), 2, 0])],
    code: [10, ...sized([1, ...sized(instructions())])],
  };
  return Uint8Array.from([...Buffer.from('\0asm'), 1, 0, 0, 0, ...Object.values(sections).flat()]);
}
