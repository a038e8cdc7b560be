import { z } from 'zod';
import { regex } from './values.ts';

/** The keys of nextline.yaml that the analyzer and the gate read. */
export const analyzerKeys = {
  analyze: z
    .strictObject({
      marker: z
        .union([regex, z.array(regex)])
        .optional()
        .describe('Regular expressions for further markers, at the start of a row.'),
      window: z.int().min(1).optional().describe('Commands after which a window closes. The default is 10.'),
      hints: z.boolean().optional().describe('Also measure hint:, tip:, help menus and "Run `x`".'),
      expect: z
        .array(
          z.strictObject({
            line: regex.describe("A regular expression for the line's text."),
            command: z.string().min(1).describe('The command that satisfies it. $1 is the first group of the pattern.'),
          }),
        )
        .optional()
        .describe('Rules that replace the asks read from a line.'),
    })
    .optional()
    .describe('How transcripts are read.'),
  tools: z
    .record(
      z.string().min(1),
      z
        .array(z.string().min(1))
        .nullable()
        .transform((ways) => ways ?? []),
    )
    .optional()
    .describe('Your own tools: each name, with the other ways in which it is run.'),
  dismiss: z
    .array(
      z.strictObject({
        finding: z
          .string()
          .regex(/^[\da-f]{8}$/i, 'give the 8 characters that a report shows as its id')
          .describe("A finding's id."),
        why: z.string().optional().describe('Shown beside it.'),
      }),
    )
    .optional()
    .describe('Findings to leave out of reports and of the gate.'),
  check: z
    .strictObject({
      maxRepeat: z.int().min(1).optional().describe('The longest run of one line that passes. The default is 3.'),
      minCompliance: z.number().min(0).max(100).optional().describe('The lowest rate that passes, as 0.8 or 80.'),
      minShowings: z.int().min(1).optional().describe('Judged showings that minCompliance needs. The default is 10.'),
      baseline: z.string().min(1).optional().describe('The baseline file, relative to this one.'),
      exempt: z
        .array(
          z.strictObject({
            line: z.coerce.string().min(1).describe("A line's id, or a part of its text."),
            rules: z
              .array(z.enum(['repeat', 'unsatisfiable', 'compliance', 'rehearsal']))
              .min(1)
              .optional()
              .describe('The rules that it is exempt from. The default is all.'),
            why: z.string().optional().describe('Shown beside the exemption.'),
          }),
        )
        .optional()
        .describe('Lines that the gate lets pass.'),
    })
    .optional()
    .describe('The limits of nextline check.'),
};
