// Python has no threads here, so it cannot watch its own clock. But while it runs, it keeps asking for signals.

const QUESTIONS_FOR_ONE_LOOK = 16; // reading the clock every time would slow Python down

/** `signalNow` gives the number of a signal to raise in Python, or 0. */
export function raiseSignals(python, signalNow) {
  let asked = 0;
  python.setInterruptBuffer({
    get 0() {
      asked += 1;
      return asked % QUESTIONS_FOR_ONE_LOOK ? 0 : signalNow();
    },
    set 0(_) {},
  });
}
