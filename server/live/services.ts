interface Service {
  dispose?(): void | Promise<void>;
}

/** Objects made on first use, one for each function that makes them, which end with their owner. */
export class Services<Owner> {
  private readonly made: Map<unknown, Service> = new Map();

  constructor(private readonly owner: Owner) {}

  get<Made extends object>(make: (owner: Owner) => Made): Made {
    if (!this.made.has(make)) this.made.set(make, make(this.owner));
    return this.made.get(make) as Made;
  }

  async dispose(): Promise<void> {
    const all = [...this.made.values()];
    this.made.clear();
    await Promise.allSettled(all.map(async (service) => service.dispose?.()));
  }
}
