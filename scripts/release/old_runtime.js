/** What Deno 1.41 lacks. Only the rehearsal loads this, so that the program itself need not allow for it. */
import { Buffer } from "node:buffer";
import process from "node:process";

Object.assign(globalThis, { Buffer, process });

for (const { prototype } of [Blob, Response]) {
  prototype.bytes ??= async function () {
    return new Uint8Array(await this.arrayBuffer());
  };
}
