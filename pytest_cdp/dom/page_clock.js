// @ts-check
// Replaces a document's time and timers, once, and returns what tab/page_clock.py steers them with.
// All numbers are milliseconds. "Ticks" are what timers go by: unlike the date, they only go forward.

/** @typedef {{version: number, time: number, at: number | null, paused: boolean, fixed: boolean}} ClockReading */
/** @typedef {{kind: string, due: number, every: number | null, run: () => void}} ClockTimer */

/** @param {ClockReading} first */
(first) => {
  const global = /** @type {any} */ (globalThis);
  const key = Symbol.for("__pytestCdpClock");
  if (global[key]) return global[key];

  const RealDate = Date;
  const real = {
    date: Date.now,
    ticks: performance.now.bind(performance),
    later: setTimeout.bind(global),
    cancel: clearTimeout.bind(global),
    report: reportError.bind(global),
    Channel: MessageChannel,
  };

  /** @type {Map<number, ClockTimer>} */
  const timers = new Map();
  // Far above the ids of the real timers that the page set before, which it can still clear.
  let lastId = 2 ** 30;
  let [version, ticks, time, origin, realTicks, alarm] = [0, 0, 0, 0, 0, 0];
  let [paused, fixed, steered] = [false, false, false];
  let queue = Promise.resolve();

  /** @param {number} amount */
  function advance(amount) {
    if (amount <= 0) return;
    ticks += amount;
    if (!fixed) time += amount;
  }

  function catchUp() {
    if (steered) return;
    const passed = Math.floor(real.ticks() - realTicks);
    realTicks += passed;
    if (!paused) advance(passed);
  }

  function currentTime() {
    catchUp();
    return Math.floor(time);
  }

  function currentTicks() {
    catchUp();
    return ticks;
  }

  /** @param {ClockReading} reading */
  function adopt(reading) {
    if (reading.version <= version) return;
    ({ version, time, paused, fixed } = reading);
    if (reading.at !== null && !paused && !fixed) time += Math.max(0, real.date() - reading.at);
    [origin, realTicks] = [time - ticks, real.ticks()];
    setAlarm();
  }

  // Of timers that are due together, the oldest comes first.
  /** @param {number} limit */
  function nextDue(limit) {
    let next;
    for (const [id, timer] of timers) {
      if (timer.due <= limit && (!next || timer.due < next.timer.due)) next = { id, timer };
    }
    return next;
  }

  /** @param {{id: number, timer: ClockTimer}} next */
  function fire({ id, timer }) {
    if (timer.every === null) timers.delete(id);
    else timer.due = timer.due + timer.every > ticks ? timer.due + timer.every : ticks + timer.every;
    timer.run();
  }

  // While time flows, one real timer stands for the earliest of ours.
  function setAlarm() {
    real.cancel(alarm);
    const next = paused || steered ? null : nextDue(Infinity);
    if (next) alarm = real.later(ring, Math.max(0, Math.ceil(next.timer.due - currentTicks())));
  }

  // A real timer that sets another is held back for 4 ms, so all that are due run in one go.
  async function ring() {
    const limit = currentTicks();
    for (let next; !paused && !steered && (next = nextDue(limit)); await nextTask()) {
      try {
        fire(next);
      } catch (error) {
        real.report(error);
      }
    }
    setAlarm();
  }

  // Between two timers the page's promises must settle, and a message is not throttled.
  /** @type {(() => void)[]} */
  const waiting = [];
  const channel = new real.Channel();
  channel.port1.onmessage = () => waiting.shift()?.();
  /** @returns {Promise<void>} */
  function nextTask() {
    channel.port2.postMessage(null);
    return new Promise((resolve) => waiting.push(resolve));
  }

  /** @param {number} amount */
  async function runFor(amount) {
    const [end, errors] = [ticks + amount, /** @type {unknown[]} */ ([])];
    for (let next; (next = nextDue(end)); await nextTask()) {
      advance(next.timer.due - ticks);
      try {
        fire(next);
      } catch (error) {
        errors.push(error);
      }
    }
    advance(end - ticks);
    if (errors.length) throw errors[0];
  }

  /** @param {number} amount */
  function jump(amount) {
    advance(amount);
    return runFor(0);
  }

  /** @type {Record<string, (reading: ClockReading, amount: number) => unknown>} */
  const changes = {
    run: (_, amount) => runFor(amount),
    jump: (_, amount) => jump(amount),
    set: (reading) => ({ time, fixed } = reading),
    resume: () => (paused = false),
    pause(reading) {
      paused = true;
      advance(reading.time - time);
      time = reading.time;
      return runFor(0);
    },
  };

  /** @param {string} how @param {ClockReading} reading @param {number} amount */
  async function change(how, reading, amount) {
    // A document that began after the change has started from its outcome.
    if (reading.version <= version) return;
    catchUp();
    [version, steered] = [reading.version, true];
    const wasPaused = paused;
    try {
      await changes[how](reading, amount);
    } finally {
      steered = false;
      if (wasPaused) realTicks = real.ticks();
      setAlarm();
    }
  }

  /** @param {string} kind @param {number} delay @param {() => void} run @param {boolean} repeats */
  function add(kind, delay, run, repeats = false) {
    // A timer that keeps setting itself with no delay would otherwise hold the clock for ever.
    const wait = Math.max(delay | 0, steered ? 1 : 0);
    timers.set(++lastId, { kind, due: currentTicks() + wait, every: repeats ? Math.max(wait, 1) : null, run });
    setAlarm();
    return lastId;
  }

  /** @param {boolean} repeats */
  function timerSetter(repeats) {
    return (/** @type {any} */ handler, delay = 0, /** @type {unknown[]} */ ...given) => {
      const run = () => (typeof handler === "function" ? handler.apply(global, given) : global.eval(String(handler)));
      return add("timer", delay, run, repeats);
    };
  }

  /** @param {string} name @param {string} kind */
  function replaceCanceller(name, kind) {
    const original = global[name].bind(global);
    global[name] = (/** @type {unknown} */ id) => {
      if (timers.get(Number(id))?.kind === kind) timers.delete(Number(id));
      else original(id);
    };
  }

  global.setTimeout = timerSetter(false);
  global.setInterval = timerSetter(true);
  global.requestAnimationFrame = (/** @type {FrameRequestCallback} */ callback) =>
    add("frame", 16 - (Math.floor(currentTicks()) % 16), () => callback(ticks));
  global.requestIdleCallback = (/** @type {IdleRequestCallback} */ callback, /** @type {IdleRequestOptions=} */ options) => {
    const delay = Math.min(timers.size ? 50 : 0, options?.timeout || Infinity);
    return add("idle", delay, () => callback({ didTimeout: false, timeRemaining: () => 50 }));
  };
  replaceCanceller("clearTimeout", "timer");
  replaceCanceller("clearInterval", "timer");
  replaceCanceller("cancelAnimationFrame", "frame");
  replaceCanceller("cancelIdleCallback", "idle");
  AbortSignal.timeout = (delay) => {
    const controller = new AbortController();
    add("signal", delay, () => controller.abort(new DOMException("signal timed out", "TimeoutError")));
    return controller.signal;
  };

  // With a proxy, dates from before and after are of one class, and subclasses work.
  RealDate.now = currentTime;
  global.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    apply: () => new RealDate(currentTime()).toString(),
    construct: (target, given, subclass) => Reflect.construct(target, given.length ? given : [currentTime()], subclass),
  });

  /** @type {(owner: object, name: string, get: (this: any) => unknown) => void} */
  const replaceGetter = (owner, name, get) => void Object.defineProperty(owner, name, { get, configurable: true });
  performance.now = currentTicks;
  replaceGetter(performance, "timeOrigin", () => origin);
  const stamps = new WeakMap();
  replaceGetter(Event.prototype, "timeStamp", function () {
    if (!stamps.has(this)) stamps.set(this, currentTicks());
    return stamps.get(this);
  });

  // A formatter that is given no date asks the system, not Date.
  const formats = Intl.DateTimeFormat.prototype;
  const [boundFormat, toParts] = [Object.getOwnPropertyDescriptor(formats, "format")?.get, formats.formatToParts];
  replaceGetter(formats, "format", function () {
    const format = boundFormat?.call(this);
    return (date = currentTime()) => format(date);
  });
  formats.formatToParts = function (date = currentTime()) {
    return toParts.call(this, date);
  };

  if (global.Temporal) {
    const { Now, Instant } = global.Temporal;
    Now.instant = () => Instant.fromEpochMilliseconds(currentTime());
    Now.zonedDateTimeISO = (zone = Now.timeZoneId()) => Now.instant().toZonedDateTimeISO(zone);
    for (const part of ["DateTime", "Date", "Time"]) {
      Now[`plain${part}ISO`] = (/** @type {unknown} */ zone) => Now.zonedDateTimeISO(zone)[`toPlain${part}`]();
    }
  }

  /** @type {typeof change} */
  const changeInTurn = (...given) => {
    const done = queue.then(() => change(...given));
    queue = done.catch(() => {});
    return done;
  };
  adopt(first);
  Object.defineProperty(global, key, { value: { adopt, change: changeInTurn } });
  return global[key];
};
