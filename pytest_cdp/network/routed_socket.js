// @ts-check
// Replaces the page's WebSocket with one that socket_routes.py steers. It runs in the page's own
// world, before the page's scripts. The file is one function, to be called with the names of the
// binding through which it tells events, and of the function through which it takes commands.
(/** @type {string} */ tellName, /** @type {string} */ obeyName) => {
  /**
   * An event or a command. `side` is "page" or "server".
   * @typedef {{ type: string, side?: string, text?: string, base64?: string,
   *   code?: number | null, reason?: string | null, wasClean?: boolean }} Note
   */
  const scope = /** @type {any} */ (globalThis);
  if (scope[obeyName]) return;
  const Native = globalThis.WebSocket;
  const [CONNECTING, OPEN, CLOSING, CLOSED] = [0, 1, 2, 3];
  /** @type {Map<number, (command: Note) => void>} */
  const sockets = new Map();
  let lastId = 0;

  /** @param {any} data @returns {Promise<Partial<Note>>} */
  const encoded = async (data) => {
    if (typeof data === "string") return { text: data };
    let text = "";
    for (const byte of new Uint8Array(await data.arrayBuffer())) text += String.fromCharCode(byte);
    return { base64: btoa(text) };
  };

  /** @param {Note} note */
  const decoded = (note) =>
    note.text ?? Uint8Array.from(atob(note.base64 ?? ""), (each) => each.charCodeAt(0)).buffer;

  /** A Blob copies the bytes now, as sending does. @param {any} data */
  const frozen = (data) =>
    data instanceof Blob || data instanceof ArrayBuffer || ArrayBuffer.isView(data)
      ? new Blob([/** @type {BlobPart} */ (data)])
      : String(data);

  /** @param {number} code */
  const isForScripts = (code) => code === 1000 || (code >= 3000 && code <= 4999);

  class WebSocket extends EventTarget {
    /** @type {BinaryType} */
    #binaryType = "blob";
    #id = ++lastId;
    #state = CONNECTING;
    #protocol = "";
    #url;
    #protocols;
    /** The connection to the real server. @type {globalThis.WebSocket | null} */
    #native = null;
    /** No route wants it, so it only relays to and from the real server. */
    #isReleased = false;
    /** @type {(string | ArrayBuffer)[]} */
    #unsent = [];
    /** Reading a Blob takes time, and later events must not overtake it. */
    #told = Promise.resolve();
    /** @type {Record<string, any>} */
    #handlers = {};

    /** @param {string | URL} url @param {string | string[]} protocols */
    constructor(url, protocols = []) {
      super();
      const address = URL.parse(url, document.baseURI);
      if (!address || !/^(http|ws)s?:$/.test(address.protocol) || address.hash) {
        const message = `Failed to construct 'WebSocket': The URL '${url}' is invalid.`;
        throw new DOMException(message, "SyntaxError");
      }
      this.#url = address.href.replace(/^http/, "ws");
      this.#protocols = typeof protocols === "string" ? [protocols] : [...protocols];
      sockets.set(this.#id, (command) => this.#obey(command));
      this.#tell({ type: "created", url: this.#url, protocols: this.#protocols });
    }

    static {
      const constants = Object.entries({ CONNECTING, OPEN, CLOSING, CLOSED });
      for (const [name, value] of constants) {
        for (const owner of [this, this.prototype]) Object.defineProperty(owner, name, { value });
      }
      for (const type of ["open", "message", "error", "close"]) {
        Object.defineProperty(this.prototype, `on${type}`, {
          configurable: true,
          /** @this {WebSocket} */
          get() {
            return this.#handlers[type] ?? null;
          },
          /** @this {WebSocket} */
          set(handler) {
            if (!(type in this.#handlers)) {
              this.addEventListener(type, (event) => this.#handlers[type]?.call(this, event));
            }
            this.#handlers[type] = typeof handler === "function" ? handler : null;
          },
        });
      }
    }

    get url() {
      return this.#url;
    }
    get readyState() {
      return this.#state;
    }
    get protocol() {
      return this.#protocol;
    }
    get extensions() {
      return this.#native?.extensions ?? "";
    }
    get bufferedAmount() {
      return this.#native?.bufferedAmount ?? 0;
    }
    get binaryType() {
      return this.#binaryType;
    }
    set binaryType(type) {
      if (type === "blob" || type === "arraybuffer") this.#binaryType = type;
    }

    /** @param {any} data */
    send(data) {
      if (this.#state === CONNECTING) {
        const message = "Failed to execute 'send' on 'WebSocket': Still in CONNECTING state.";
        throw new DOMException(message, "InvalidStateError");
      }
      if (this.#state !== OPEN) return;
      if (this.#isReleased) this.#native?.send(data);
      else this.#tell({ type: "message", side: "page" }, frozen(data));
    }

    /** @param {number} [code] @param {string} [reason] */
    close(code, reason) {
      if (code !== undefined && !isForScripts(code)) {
        const message = `Failed to execute 'close' on 'WebSocket': ${code} is no close code.`;
        throw new DOMException(message, "InvalidAccessError");
      }
      if (this.#state >= CLOSING) return;
      this.#state = CLOSING;
      if (this.#isReleased) this.#native?.close(code, reason);
      else this.#tell({ type: "close", side: "page", code, reason });
    }

    /** @param {Note & Record<string, unknown>} event @param {string | Blob} [data] */
    #tell(event, data) {
      this.#told = this.#told.then(async () => {
        const content = data === undefined ? {} : await encoded(data);
        scope[tellName]({ id: this.#id, ...event, ...content }).catch(() => {});
      });
    }

    /** @param {Note} command */
    #obey(command) {
      const isForPage = command.side === "page";
      if (command.type === "release") {
        this.#isReleased = true;
        sockets.delete(this.#id);
        if (this.#state === CONNECTING) this.#connect();
        else this.#end({ code: 1006, wasClean: false });
      } else if (command.type === "connect") this.#connect();
      else if (command.type === "open") this.#open();
      else if (command.type === "message") {
        if (isForPage) this.#receive(decoded(command));
        else this.#sendToServer(decoded(command));
      } else if (isForPage) {
        const { code, reason } = command;
        if (this.#state < CLOSING) this.#tell({ type: "close", side: "page", code, reason });
        this.#end(command);
      } else this.#closeServer(command);
    }

    #connect() {
      const closed = (/** @type {Partial<Note>} */ { code, reason, wasClean }) => {
        if (this.#isReleased) this.#end({ code, reason, wasClean });
        else this.#tell({ type: "close", side: "server", code, reason, wasClean });
      };
      let native;
      try {
        native = this.#native = new Native(this.#url, this.#protocols);
      } catch {
        // Such as an insecure socket in a secure page. It is too late to throw at the page.
        this.dispatchEvent(new Event("error"));
        closed({ code: 1006, wasClean: false });
        return;
      }
      native.binaryType = "arraybuffer";
      native.onopen = () => {
        for (const data of this.#unsent.splice(0)) this.#sendToServer(data);
        this.#open();
      };
      native.onmessage = ({ data }) => {
        if (this.#isReleased) this.#receive(data);
        else this.#tell({ type: "message", side: "server" }, frozen(data));
      };
      native.onerror = () => this.#state !== CLOSED && this.dispatchEvent(new Event("error"));
      native.onclose = closed;
    }

    #open() {
      if (this.#state !== CONNECTING) return;
      this.#state = OPEN;
      this.#protocol = this.#native?.protocol ?? this.#protocols[0] ?? "";
      this.dispatchEvent(new Event("open"));
    }

    /** @param {string | ArrayBuffer} content */
    #receive(content) {
      this.#open();
      if (this.#state !== OPEN) return;
      const isBlob = typeof content !== "string" && this.#binaryType === "blob";
      const data = isBlob ? new Blob([content]) : content;
      this.dispatchEvent(new MessageEvent("message", { data, origin: new URL(this.#url).origin }));
    }

    /** @param {string | ArrayBuffer} data */
    #sendToServer(data) {
      if (this.#native?.readyState === CONNECTING) this.#unsent.push(data);
      else if (this.#native?.readyState === OPEN) this.#native.send(data);
    }

    /** @param {Note} command */
    #closeServer({ code, reason }) {
      if (!this.#native) this.#tell({ type: "close", side: "server", code, reason });
      else if (code && isForScripts(code)) this.#native.close(code, reason ?? undefined);
      else this.#native.close();
    }

    /** @param {Partial<Note>} how */
    #end({ code, reason, wasClean = true }) {
      if (this.#state === CLOSED) return;
      this.#state = CLOSED;
      const details = { code: code ?? 1005, reason: reason ?? "", wasClean };
      this.dispatchEvent(new CloseEvent("close", details));
    }
  }

  Object.defineProperty(scope, obeyName, {
    value: (/** @type {number} */ id, /** @type {Note} */ command) => sockets.get(id)?.(command),
  });
  scope.WebSocket = WebSocket;
};
