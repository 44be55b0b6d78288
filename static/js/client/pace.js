// How quickly the scene is changing, which decides what is worth asking for now.

// Errors and exact maps take long enough to hold up the next regions, so they wait for a pause.
const PAUSE_MS = 150;
// In a drag the next move is soon due, and a map of it is fresher than one of the last move.
const NEXT_MOVE_MS = 50;
// The working waits for the regions, but in a steady drag they never catch up.
const WORKING_OVERDUE_MS = 250;

export class Pace {
  isPaused = true;
  /** Whether one change is following another, with no pause. */
  isHurried = false;
  /** Whether another is expected at any moment. */
  awaitsMove = false;
  /** When the working last had its turn. */
  workedAt = 0;
  /** @type {number[]} */
  #timers = [];
  #onChange;

  /** @param {() => void} onChange called when a wait has ended */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isWorkingOverdue() {
    return this.isHurried && Date.now() - this.workedAt >= WORKING_OVERDUE_MS;
  }

  /** @param {boolean} isDragged whether more changes are sure to follow */
  noteChange(isDragged) {
    if (this.isPaused) this.workedAt = Date.now();
    this.isHurried = this.awaitsMove = isDragged || !this.isPaused;
    this.isPaused = false;
    for (const timer of this.#timers) clearTimeout(timer);
    this.#timers = [this.#after(PAUSE_MS, { isPaused: true, isHurried: false })];
    if (this.awaitsMove) this.#timers.push(this.#after(NEXT_MOVE_MS, { awaitsMove: false }));
  }

  /** @param {number} ms @param {Partial<Pace>} fields */
  #after(ms, fields) {
    return setTimeout(() => {
      Object.assign(this, fields);
      this.#onChange();
    }, ms);
  }
}
