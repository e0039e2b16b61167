// The drawings, as `reels.py` wound them. Only the reel in use is kept unpacked.

class Reels {
  constructor(packed, length) {
    this.packed = packed;
    this.length = length;
  }

  async drawing(index) {
    const number = Math.floor(index / this.length);
    if (this.number !== number) {
      this.number = number;
      this.reel = Reels.unpack(this.packed[number]);
    }
    const { parts, wholes } = await this.reel;
    const join = (id) => (typeof parts[id] === "string" ? parts[id] : parts[id].map(join).join(""));
    return join(wholes[index % this.length]);
  }

  static unpack(text) {
    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
    return new Response(stream).json();
  }
}
