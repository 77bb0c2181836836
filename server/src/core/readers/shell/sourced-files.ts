import type { Source } from '../../text/place';
import { MAX_FILE_LENGTH, MAX_SOURCED_FILES } from '../limits';
import type { Files } from '../reading';
import { PastLimit, type Budget } from './budget';
import { parseFile, type Program } from './code/program';

/** The files that a script leads to, each read and parsed once. */
export class SourcedFiles {
  /** The script first. Grows as files are read. */
  readonly sources: Source[];
  /** Whether the script has sourced a file that could not be read. */
  missesAny = false;
  private readonly texts = new Map<string, string | undefined>();
  private readonly programs = new Map<string, Program>();

  constructor(
    main: Source,
    private readonly files: Files,
    private readonly budget: Budget,
  ) {
    this.sources = [main];
    this.texts.set(main.file, main.text);
  }

  text(file: string): string | undefined {
    if (!this.texts.has(file)) {
      const text = this.files.read(file);
      this.texts.set(file, text);
      if (text !== undefined) this.sources.push({ file, text });
    }
    return this.texts.get(file);
  }

  program(file: string): Program | undefined {
    const text = this.text(file);
    if (text === undefined) return undefined;
    if (text.length > MAX_FILE_LENGTH) throw new PastLimit('sourcedLength');
    if (!this.programs.has(file)) this.budget.admit(text);
    const program = this.programs.get(file) ?? parseFile({ file, text });
    if (this.programs.set(file, program).size > MAX_SOURCED_FILES + 1) throw new PastLimit('sourced');
    return program;
  }
}
