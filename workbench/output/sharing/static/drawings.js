// The drawings, as `shared_svg.py` packed them. Only the bundle in use is kept unpacked.

class PackedDrawings {
  constructor(packed, bundleSize) {
    this.packed = packed;
    this.bundleSize = bundleSize;
  }

  async drawing(index) {
    const number = Math.floor(index / this.bundleSize);
    if (this.number !== number) {
      this.number = number;
      this.bundle = PackedDrawings.unpack(this.packed[number]);
    }
    const { parts, wholes } = await this.bundle;
    const join = (id) => (typeof parts[id] === "string" ? parts[id] : parts[id].map(join).join(""));
    return join(wholes[index % this.bundleSize]);
  }

  static unpack(text) {
    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
    return new Response(stream).json();
  }
}
