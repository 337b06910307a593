name: PR Steward retry
description: Runs a command, and retries or excuses only the failures that are known to be flaky.

inputs:
  run:
    description: The command, as for a run step with bash.
    required: true
  tries:
    description: How often to retry, from 0 to 10.
    default: "2"
  when:
    description: known retries infra faults and the failures that have an open issue. any retries every failure.
    default: known
  working-directory:
    description: The folder to run the command in.
    default: .
  token:
    description: The token to read issues and the changed files with. The command does not get it.
    default: ${{ github.token }}
  state-author:
    description: Whose issues count, beside those of github-actions[bot]. Default is the setting of that name.

runs:
  using: composite
  steps:
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: exec "$(command -v python3 || command -v python || echo python3)" -I -B "$GITHUB_ACTION_PATH/start.py" 2>&1
      env:
        STEWARD_RETRY_RUN: ${{ inputs.run }}
        STEWARD_RETRY_TRIES: ${{ inputs.tries }}
        STEWARD_RETRY_WHEN: ${{ inputs.when }}
        STEWARD_RETRY_TOKEN: ${{ inputs.token || github.token }} # a secret is empty on a fork's event
        STEWARD_RETRY_STATE_AUTHOR: ${{ inputs.state-author }}
