import { URI, Utils } from 'vscode-uri';

const DRIVE_PATH = /^[a-z]:\//i;

/** One spelling for each resource: editors differ on escapes and on the case of a drive. */
export function canonical(uri: string): string {
  return URI.parse(uri).toString();
}

export function isInside(folder: URI, uri: URI): boolean {
  return uri.toString().startsWith(folder.toString().replace(/\/?$/, '/'));
}

/** The innermost folder that holds the document. An untitled one counts as lying in the first. */
export function folderFor(document: URI, folders: readonly URI[]): URI | undefined {
  if (document.scheme === 'untitled') return folders[0];
  return folders.filter((folder) => isInside(folder, document)).sort((a, b) => b.path.length - a.path.length)[0];
}

/** The path that the core knows a resource by. */
export function pathOf(uri: URI): string {
  return uri.path.replace(/^\/([a-z]):/i, (_, drive: string) => `${drive.toLowerCase()}:`);
}

/** Turns the paths that one document leads to back into URIs, on the file system that the document is on. */
export class Addresses {
  readonly file: string;
  private readonly home: URI;

  constructor(
    private readonly document: URI,
    folder: URI | undefined,
  ) {
    const untitled = document.scheme === 'untitled';
    this.home = untitled ? Utils.joinPath(folder ?? URI.file('/'), Utils.basename(document)) : document;
    this.file = pathOf(this.home);
  }

  /** Nothing for what is no path, such as `hdfs://…`: a script must not make the editor fetch an address. */
  uriOf(file: string): URI | undefined {
    if (file === this.file) return this.document;
    const onDrive = DRIVE_PATH.test(file);
    if (onDrive || file.startsWith('//')) {
      if (this.home.scheme === 'file') return URI.file(file);
      if (!onDrive) return undefined;
    } else if (!file.startsWith('/')) return undefined;
    return this.home.with({ path: onDrive ? `/${file}` : file, query: '', fragment: '' });
  }
}
