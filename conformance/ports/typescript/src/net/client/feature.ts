/** A client's side of an optional feature. It is called only if the server has it. [wire.hello] */
export interface ClientFeature {
  /** Its bit in a hello's `features`. */
  readonly mask: number;
  /** Sends what takes the place of a `spawn`. */
  askForSeat(challenge: number): void;
  /** For a datagram that is no packet of the wire layer. It gives true if that ends a silence. */
  receive(bytes: Uint8Array): boolean;
  /** For each update, after the deadlines. */
  update(): void;
  /** Sends what is queued, because the client is about to leave. */
  flush(): void;
}
