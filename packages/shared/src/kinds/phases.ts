/**
 * Room is made before it is taken: limits and subjects are freed first, origins precede their copies,
 * streams precede their consumers, and on an interest stream new consumers precede those that go, and the subjects
 * that they read. Stored plans hold these numbers, so a new phase takes a fraction.
 */
export const PHASE = {
  writeAccounts: -2,
  writeClaims: -1,
  fitConsumers: 0,
  /** Before other migrations, so that a tenant's streams all change place at about the same time. */
  migrateOnline: 0.5,
  deleteStreams: 1,
  /** Deleting a copy lets its origin's messages go, so that waits for the origin's own snapshot. */
  deleteCopies: 1.5,
  freeStreams: 2,
  /** Where the copy needs subjects that another stream gives up. */
  migrateOnlineLate: 2.5,
  /** Plus the stream's depth among its origins. */
  writeStreams: 3,
  finishStreams: 100_000,
  freeConsumers: 100_001,
  narrowConsumers: 100_002,
  writeConsumers: 100_003,
  retireConsumers: 100_004,
  finishConsumers: 100_005,
  /** After every snapshot, so that none holds a stand-in. */
  swapConsumers: 100_005.2,
  reopenStreams: 100_005.6,
  openStreams: 100_005.8,
  writeEntries: 100_005.9,
  removeClaims: 100_005.93,
  finishAccounts: 100_005.96,
  /** Steps that change only a record. */
  records: 100_006,
} as const;
