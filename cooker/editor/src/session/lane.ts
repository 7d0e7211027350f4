// One worker, and the requests that wait for it. Of each kind of job only the latest is worth doing.
import workerSource from "#worker";
import type { Context } from "../worker/context.js";
import type { Jobs, Reply, Request } from "../worker/main.js";

/** A job that is no longer wanted gets this long to finish, since a new worker takes time to start too. */
const PATIENCE_MILLISECONDS = 1500;

const workerUrl = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));

type Answer<Job extends keyof Jobs> = Awaited<ReturnType<Jobs[Job]>>;

interface Ticket {
  job: keyof Jobs;
  values: unknown[];
  context: Context;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

export class Lane {
  private worker?: Worker;
  private isReady = false;
  private sent: Partial<Context> = {};
  private running?: Ticket;
  private watchdog = 0;
  private isOverdue = false;
  private readonly waiting = new Map<keyof Jobs, Ticket>();

  constructor(private readonly contextNow: () => Context) {}

  get isBusy(): boolean {
    return this.running !== undefined || this.waiting.size > 0;
  }

  /** Gives undefined if a later request of the same kind took its place. */
  ask<Job extends keyof Jobs>(job: Job, ...values: Parameters<Jobs[Job]>): Promise<Answer<Job> | undefined> {
    return new Promise((resolve, reject) => {
      this.waiting.get(job)?.resolve(undefined);
      this.waiting.set(job, { job, values, context: this.contextNow(), resolve, reject });
      this.abandonIfStale();
      this.advance();
    });
  }

  /** Gives up all that was asked. */
  cancel(): void {
    this.waiting.forEach((ticket) => ticket.resolve(undefined));
    this.waiting.clear();
    if (this.running) {
      this.running.resolve(undefined);
      this.stop();
    }
  }

  close(): void {
    this.cancel();
    this.stop();
  }

  private abandonIfStale(): void {
    if (this.running && this.isOverdue && this.waiting.has(this.running.job)) {
      this.running.resolve(undefined);
      this.stop();
      this.advance();
    }
  }

  private stop(): void {
    clearTimeout(this.watchdog);
    this.worker?.terminate();
    this.worker = this.running = undefined;
    this.isReady = false;
    this.sent = {};
  }

  private start(): Worker {
    const worker = new Worker(workerUrl);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => worker === this.worker && this.receive(data);
    worker.onerror = (event) => {
      [...this.waiting.values(), this.running].forEach((ticket) => ticket?.reject(new Error(event.message)));
      this.waiting.clear();
      this.stop();
    };
    return worker;
  }

  private receive(reply: Reply): void {
    clearTimeout(this.watchdog);
    this.isReady = true;
    if ("error" in reply) {
      this.running?.reject(new Error(reply.error));
      this.stop(); // WebAssembly that has trapped cannot be trusted again
    } else if ("result" in reply) {
      this.running?.resolve(reply.result);
      this.running = undefined;
    }
    this.advance();
  }

  private advance(): void {
    const [ticket] = this.waiting.values();
    if (ticket === undefined || this.running) {
      return;
    }
    this.worker ??= this.start();
    if (!this.isReady) {
      return;
    }
    this.waiting.delete(ticket.job);
    // A blob may be large, and is not worth sending for a job that reads the source.
    const readsSource = ticket.job === "outlineLevel" || ticket.job === "cookLevel";
    const context = { ...ticket.context, blob: readsSource ? this.sent.blob : ticket.context.blob };
    const changed = Object.entries(context).filter(([key, value]) => this.sent[key as keyof Context] !== value);
    this.worker.postMessage({
      job: ticket.job,
      values: ticket.values,
      changed: Object.fromEntries(changed),
    } as Request);
    this.sent = context;
    this.running = ticket;
    this.isOverdue = false;
    this.watchdog = window.setTimeout(() => {
      this.isOverdue = true;
      this.abandonIfStale();
    }, PATIENCE_MILLISECONDS);
  }
}
