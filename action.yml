name: nextline
description: Fail a pull request that makes a tool's "next:" line repeat, or breaks the command that it names.
branding: { icon: corner-down-right, color: green }

inputs:
  command:
    description: "rehearse, to play the scenarios of nextline.yaml, or check, to gate transcripts."
    default: rehearse
  args:
    description: The paths and flags of that command. Quotes group words, and nothing is expanded.
    default: ""
  working-directory:
    description: The folder to run in.
    default: .
  comment:
    description: Whether to keep a comment with the report on the pull request.
    default: "true"
  key:
    description: Names the comment, so that two gates on one pull request each keep their own.
    default: ${{ github.job }}
  token:
    description: "The token to comment with. It needs pull-requests: write."
    default: ${{ github.token }}

outputs:
  passed:
    description: true or false.
    value: ${{ steps.gate.outputs.passed }}
  report:
    description: The path of the report in Markdown.
    value: ${{ steps.gate.outputs.report }}

runs:
  using: composite
  steps:
    # A checkout of this repository has no dist/, and installing builds it.
    - id: build
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        [ -f dist/nextline.cjs ] || npm ci --include=dev --ignore-scripts=false --no-audit --no-fund

    # A rehearsal runs the pull request's code, so this step is not given the token.
    - id: gate
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_ARGS: ${{ inputs.args }}
      run: |
        refuse() { echo "::error title=nextline::$1"; exit 2; }
        case $INPUT_COMMAND in
          check | rehearse) ;;
          *) refuse 'The input "command" must be check or rehearse.' ;;
        esac
        folder=$(mktemp -d "$RUNNER_TEMP/nextline.XXXXXX")
        report=$folder/report.md
        printf '%s\n' "$INPUT_COMMAND" "$INPUT_ARGS" | xargs printf '%s\0' >"$folder/words" ||
          refuse 'The input "args" has a quote that is not closed.'
        words=()
        while IFS= read -r -d '' word; do words+=("$word"); done <"$folder/words"

        status=0
        node "$GITHUB_ACTION_PATH/dist/nextline.cjs" "${words[0]}" -o "$report" "${words[@]:1}" || status=$?
        # Without this, the comment of an earlier run would go on saying that all is well.
        if [ ! -f "$report" ]; then
          printf '## nextline: The gate could not run.\n\nThe log of the job gives the cause.\n' |
            tee "$report" >>"$GITHUB_STEP_SUMMARY"
        fi
        passed=$([ "$status" = 0 ] && echo true || echo false)
        printf 'report=%s\npassed=%s\n' "$report" "$passed" >>"$GITHUB_OUTPUT"
        exit "$status"

    - id: comment
      if: ${{ !cancelled() && inputs.comment == 'true' && steps.gate.outputs.report != '' }}
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        INPUT_KEY: ${{ inputs.key }}
        REPORT: ${{ steps.gate.outputs.report }}
      run: |
        node "$GITHUB_ACTION_PATH/dist/nextline.cjs" comment --key "$INPUT_KEY" "$REPORT" ||
          echo '::warning title=nextline::The comment on the pull request is not up to date. The step summary has the report.'
