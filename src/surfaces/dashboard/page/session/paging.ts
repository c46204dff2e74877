// Which part of a conversation, or of the turns, is on the page.
import { get, type Query } from '../api.ts';
import { h, type Child } from '../dom.ts';
import { place, visit } from '../place.ts';
import { Remote } from '../remote.ts';
import { isFollowing } from '../scrolling.ts';
import { redraw } from '../store.ts';

/** How many come before the part, are in it, and come after it. */
type Extent = [earlier: number, shown: number, later: number];

export class Log<T> {
  private readonly remote = new Remote<T>();
  private readonly route: string;
  private readonly step: number;
  private readonly extentOf: (value: T) => Extent;
  private asked: Query | undefined;
  private requests = 0;

  constructor(route: string, step: number, extentOf: (value: T) => Extent) {
    this.route = route;
    this.step = step;
    this.extentOf = extentOf;
  }

  show(query: Query & { id: string }, version: string, draw: (value: T) => Child): Child {
    const load = () => get<T>(this.route, { ...query, ...this.nextRange() });
    this.remote.want(`${query.id} ${visit}`, JSON.stringify([query, version, this.requests]), load);
    return this.remote.show((value) => {
      const [earlier, shown, later] = this.extentOf(value);
      const [skip, until] = [earlier, later > 0 ? earlier + shown : undefined];
      return h(
        `div.log.${later > 0 ? '' : 'ends'}`,
        {},
        earlier > 0 && this.button('earlier', earlier, { skip: Math.max(0, skip - this.step), until }),
        draw(value),
        later > 0 && this.button('later', later, { skip, until: earlier + shown + this.step }),
      );
    });
  }

  /** Nothing leaves the page while it is read. Only a reader who follows the end has the start slide on. */
  private nextRange(): Query {
    const { asked, remote } = this;
    this.asked = undefined;
    if (remote.value === undefined) return { at: place().at };
    const [skip, shown, later] = this.extentOf(remote.value);
    return (
      asked ?? (isFollowing() && shown > 4 * this.step ? {} : { skip, until: later > 0 ? skip + shown : undefined })
    );
  }

  private button(side: string, count: number, range: Query): Element {
    const onclick = () => {
      this.asked = range;
      this.requests += 1;
      redraw();
    };
    return h('button.page', { 'data-key': side, onclick }, `Show ${side} (${count} more)`);
  }
}
