// The mesh of cubby/render.h, in arrays that a GPU takes as they are.
import { MESH, MESH_PART, MESH_VERTEX, readMeshPart } from "./codecs.js";
import { memory } from "./cooker-module.js";
import { CubbyError } from "./errors.js";
import { OpenLevel } from "./open-level.js";
import type { MeshPart } from "./types.js";
import { getU32, readList } from "./values.js";

export interface Blockout {
  /** 8 numbers for each vertex: its position, its normal and its uv. */
  vertices: Float32Array;
  indices: Uint32Array;
  parts: MeshPart[];
}

/** Builds the blockout mesh of a cooked 3D level. */
export function buildMesh(blob: Uint8Array): Blockout {
  const level = new OpenLevel(memory, blob);
  try {
    const m = level.begin();
    const size = m.exports.cubby_mesher_size(m.level);
    const mesher = m.exports.cubby_mesher_init(m.level, m.keep(size), size);
    if (mesher === 0) {
      throw new CubbyError("buildMesh() needs a 3D level.");
    }
    const mesh = m.take(MESH.bytes);
    m.exports.cubby_measure_mesh(mesh, mesher);
    const makeArray = (at: number, countAt: number, itemSize: number) => {
      const count = getU32(m, mesh + countAt);
      const address = m.keep(count * itemSize);
      m.putAddress(mesh + at, address);
      return { address, count, copy: () => m.readBytes(address, count * itemSize).buffer };
    };
    const vertices = makeArray(MESH.at.vertices, MESH.at.vertexCount, MESH_VERTEX.bytes);
    const indices = makeArray(MESH.at.indices, MESH.at.indexCount, Uint32Array.BYTES_PER_ELEMENT);
    const parts = makeArray(MESH.at.parts, MESH.at.partCount, MESH_PART.bytes);
    m.check(m.exports.cubby_write_mesh(mesher, mesh), "buildMesh");
    return {
      vertices: new Float32Array(vertices.copy()),
      indices: new Uint32Array(indices.copy()),
      parts: readList(m, parts.address, parts.count, MESH_PART.bytes, readMeshPart),
    };
  } finally {
    level.close();
  }
}
