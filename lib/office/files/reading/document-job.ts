export async function* readDocumentParts(bytes: Buffer, options: { path: string }): AsyncGenerator<string> {
  yield options.path + bytes.length;
}
