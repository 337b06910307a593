name: Stand-in for actions/upload-artifact
description: Stores one file in the sandbox, since act reaches neither GitHub nor its storage.
inputs:
  name:
    description: The artifact's name.
  path:
    description: Its one file.
  if-no-files-found:
    description: Always treated as error.
  retention-days:
    description: Must be a number.
  overwrite:
    description: Always treated as true.
runs:
  using: composite
  steps:
    - shell: bash
      run: test "$DAYS" -gt 0 && python3 -I "$GITHUB_ACTION_PATH/upload.py" "$NAME" "$FILE"
      env:
        DAYS: ${{ inputs.retention-days }}
        NAME: ${{ inputs.name }}
        FILE: ${{ inputs.path }}
