// An immutable set of row indices. A `Set` is too slow to fill and to query for a lasso around 100,000 points.

export class RowSet {
  #rows;
  #mask = new Uint8Array();

  /** @param {ArrayLike<number>} rows Without duplicates. */
  constructor(rows) {
    this.#rows = new Uint32Array(rows);
  }

  get size() {
    return this.#rows.length;
  }

  /** Returns at least `minLength` flags, by row index: 1 for a member and 0 otherwise. @param {number} minLength */
  getMask(minLength) {
    if (this.#mask.length < minLength) {
      // Doubling amortizes the cost of `has` over ascending rows.
      const mask = new Uint8Array(Math.max(minLength, 2 * this.#mask.length));
      const rows = this.#rows;
      for (let index = 0; index < rows.length; index++) mask[rows[index]] = 1;
      this.#mask = mask;
    }
    return this.#mask;
  }

  /** @param {number} row */
  has(row) {
    return this.getMask(row + 1)[row] === 1;
  }

  /** Returns this set itself if `other` has all its rows. @param {RowSet} other */
  intersection(other) {
    const isShared = (/** @type {number} */ row) => other.has(row);
    return this.#rows.every(isShared) ? this : new RowSet(this.#rows.filter(isShared));
  }

  /** True if both have the same rows in the same order. @param {RowSet} other */
  equals(other) {
    return this.size === other.size && this.#rows.every((row, index) => row === other.#rows[index]);
  }

  [Symbol.iterator]() {
    return this.#rows.values();
  }
}
