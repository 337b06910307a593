name: Stand-in for actions/upload-artifact
description: Stores one file in the sandbox, since act reaches neither GitHub nor its storage.
inputs:
  name:
    description: The artifact's name.
  path:
    description: Its one file.
  if-no-files-found:
    description: Always treated as error.
  overwrite:
    description: Always treated as true.
runs:
  using: composite
  steps:
    - shell: bash
      run: python3 -I "$GITHUB_ACTION_PATH/upload.py" "$NAME" "$FILE"
      env:
        NAME: ${{ inputs.name }}
        FILE: ${{ inputs.path }}
