// Loaded before the product: it says whether Node ended by itself. With HELD_OPEN, Node never can.
const { writeSync } = require('node:fs');

process.once('beforeExit', () => writeSync(2, 'ended by itself'));
if (process.env.HELD_OPEN) setInterval(() => undefined, 1000);
