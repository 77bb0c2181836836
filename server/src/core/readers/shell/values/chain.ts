/** A list that grows at its end without copying, and so remembers what it grew from. */
export class Chain<Item> {
  readonly size: number;
  private readonly depth: number;

  constructor(
    private readonly added: readonly Item[],
    private readonly before?: Chain<Item>,
  ) {
    this.size = (before?.size ?? 0) + added.length;
    this.depth = before ? before.depth + 1 : 0;
  }

  get last(): Item | undefined {
    return this.added.at(-1);
  }

  append(items: readonly Item[]): Chain<Item> {
    return items.length > 0 ? new Chain(items, this) : this;
  }

  /** All its items, or those added since it was `base`. */
  items(base?: Chain<Item>): readonly Item[] {
    if (this === base) return [];
    if (this.before === base) return this.added;
    const links = [this.added];
    for (let link = this.before; link && link !== base; link = link.before) links.push(link.added);
    const items: Item[] = [];
    for (const added of links.reverse()) for (const item of added) items.push(item);
    return items;
  }

  /** The longest chain that all of these grew from. */
  static commonBase<Item>(chains: readonly Chain<Item>[]): Chain<Item> | undefined {
    let base = chains[0];
    for (const chain of chains) {
      let other: Chain<Item> | undefined = chain;
      while (base && other && base !== other) {
        if (base.depth > other.depth) base = base.before;
        else other = other.before;
      }
      if (base !== other) return undefined;
    }
    return base;
  }
}
