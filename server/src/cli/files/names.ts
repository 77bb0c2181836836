import { posix, win32, type PlatformPath } from 'node:path';

/** Translates between the paths that users type and read, and the core's: absolute, with forward slashes. */
export class Names {
  private readonly typed = new Map<string, string>();

  constructor(
    private readonly workingFolder: string = process.cwd(),
    private readonly platform: PlatformPath = process.platform === 'win32' ? win32 : posix,
  ) {}

  forCore(typed: string): string {
    // Windows takes either case of a drive letter, but the core compares paths as text.
    const absolute = this.slashed(this.platform.resolve(this.workingFolder, typed));
    return absolute.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
  }

  /** Like `forCore`, and from now on the file is shown as it was typed. */
  remember(typed: string): string {
    const file = this.forCore(typed);
    if (!this.typed.has(file)) this.typed.set(file, this.slashed(this.platform.normalize(typed)));
    return file;
  }

  shown(file: string): string {
    return (this.typed.get(file) ?? this.fromWorkingFolder(file) ?? file) || '.';
  }

  /** Nothing for a file outside it. */
  fromWorkingFolder(file: string): string | undefined {
    const relative = this.platform.relative(this.workingFolder, file);
    const slashed = this.slashed(relative);
    return this.platform.isAbsolute(relative) || `${slashed}/`.startsWith('../') ? undefined : slashed;
  }

  /** Relative under the working folder, else a file URI. */
  uri(file: string): string {
    const encode = (steps: string): string => steps.split('/').map(encodeURIComponent).join('/');
    const relative = this.fromWorkingFolder(file);
    if (relative !== undefined) return encode(relative);
    const drive = /^[A-Z]:/.exec(file)?.[0];
    if (drive) return `file:///${drive}${encode(file.slice(drive.length))}`;
    return file.startsWith('//') ? `file:${encode(file)}` : `file://${encode(file)}`;
  }

  private slashed(native: string): string {
    return native.replaceAll(this.platform.sep, '/');
  }
}
