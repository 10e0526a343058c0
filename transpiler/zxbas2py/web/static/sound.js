// Playing the samples that the host makes.

const LEAD = 0.06; // seconds by which a chunk may be late without a click
const MOST_AHEAD = 0.4; // beyond this the device has fallen behind, and chunks are dropped

export class Sound {
  /** @type {AudioContext | null} */
  #context = null;
  #due = 0;
  rate = 44100;

  /** A browser allows sound only after a key or a touch. */
  allow() {
    if (typeof AudioContext !== "function") return;
    if (navigator.audioSession) navigator.audioSession.type = "playback"; // past the silent switch
    this.#context ??= new AudioContext({ sampleRate: this.rate });
    if (this.#context.state !== "running") this.#context.resume().catch(() => {});
  }

  /** @param {Uint8Array} bytes samples of 16 bits, which follow the last without a gap */
  play(bytes) {
    const context = this.#context;
    if (context?.state !== "running") return;
    if (this.#due < context.currentTime) this.#due = context.currentTime + LEAD;
    if (this.#due > context.currentTime + MOST_AHEAD) return;
    const samples = new Int16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: this.rate });
    const levels = Float32Array.from(samples, (sample) => sample / 32768);
    buffer.copyToChannel(levels, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#due);
    this.#due += buffer.duration;
  }
}
