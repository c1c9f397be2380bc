export interface ByteSink {
  writeSync(bytes: Uint8Array): number;
}

/** One write may take only some of the bytes. */
export function writeAll(sink: ByteSink, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;) done += sink.writeSync(bytes.subarray(done));
}
