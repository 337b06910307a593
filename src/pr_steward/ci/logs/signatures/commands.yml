# What commands and actions do. The layout is that of noise.yml; write these in lower case.

# These change the world outside the job.
changes:
  deployment:
    infrastructure: |
      \b(?:terraform|tofu|terragrunt)(?: (?:-\S{1,100}|run-all|run)){0,4} (?:apply|destroy|import)\b
      \bpulumi (?:up|update|destroy)\b
      \b(?:cdk|cdktf|sam|serverless|sls|sst) (?:deploy|destroy|remove)\b
      \bansible-playbook\b
    clouds: |
      \baws s3 (?:sync|cp|mv)(?: -\S{1,40}){0,4} (?!s3:)\S{1,200} ["']?s3://
      \baws (?:s3 rm|[\w-]{1,40} (?:deploy|(?:create|update|delete|put|publish)-[\w-]{1,40}))
      \b(?:gcloud|az)(?: [a-z-]{1,30}){0,4} (?:deploy|deployment|create|delete)\b
      \b(?:firebase|netlify|fly|flyctl|wrangler|vercel|kamal|cap \w{1,20}|eb|mike)(?:-cli|-tools)?(?:@\S{1,20})?(?: pages)? (?:deploy|publish)\b
      \bvercel(?:@\S{1,20})?(?= --(?:prod|token|yes))
      \b(?:gsutil(?: -m)? (?:rsync|cp)(?: -\S{1,40}){0,4} (?!gs:)\S{1,200} gs:|(?:rsync|scp)\b(?=.{1,300} \S{1,80}@\S{1,80}:\S{0,200}$))
      \bmkdocs gh-deploy\b
      ^(?:npx )?(?:surge|gh-pages)(?= )
    scripts: |
      \b(?:npm run|pnpm(?: run)?|yarn(?: run)?|bun run|make|just|task|rake|turbo(?: run)?|nx run-many -t|sbt) (?:deploy|publish|release)(?![\w:-]{0,20}(?:check|test|lint|notes|build|dry))\b
      (?:^|(?<=[ /]))(?:deploy|publish)[\w-]{0,30}\.(?:sh|py|m?js|ps1)\b
    actions: |
      ^(?:actions/deploy-pages|peaceiris/actions-gh-pages|cloudflare/(?:wrangler|pages)-action|[\w.-]{1,40}/[\w.-]{0,40}deploy[\w.-]{0,40})(?=@)
      ^[\w.-]{1,40}/[\w.-]{0,40}(?:vercel-action|actions-netlify|preview-action|(?:terraform|tofu)-(?:apply|destroy))(?=@)
      ^command: (?:up|update|destroy)$
  cluster:
    kubernetes: |
      \b(?:kubectl|oc)(?: --?[\w-]{1,40}(?:[ =]\S{1,100})?){0,4} (?:apply|create|delete|replace|patch|scale|set image|rollout (?:restart|undo))\b
      \bhelm(?:file)? (?:upgrade|install|uninstall|rollback|push|apply|sync)\b
      \bargocd app sync\b
  publication:
    packages: |
      \b(?:npm|pnpm|yarn(?: npm)?|bun|lerna|changeset|cargo|poetry|uv|hatch|flit|pdm|deno|jsr|vsce|ovsx|pub|maturin|pkg-pr-new)(?: (?:(?:--filter|-f|-w) \S{1,80}|-\S{1,60}|workspaces?)){0,4} publish\b
      \btwine upload\b
      \b(?:gem|nuget|pod trunk|buf) push\b
      \bmvnw?\b.{0,200} (?:deploy|release:perform)\b(?![.=-])
      \bgradlew?\b.{0,200} [\w:-]{0,60}(?<![a-z])publish(?!\w{0,40}local)\w{0,60}
      \b(?:semantic-release|release-it|goreleaser (?:release|--clean)|cargo release|fastlane (?:deliver|supply|pilot|release|beta))(?![\w/@-])
    images: |
      \b(?:docker|podman|buildah|crane|oras)(?: (?:image|manifest|compose))? push\b
      \bdocker buildx? .{0,400}--push\b
      ^push: true$
    github: |
      \bgh release (?:create|upload|edit|delete)\b
      \bgit push\b
    actions: |
      ^(?:pypa/gh-action-pypi-publish|softprops/action-gh-release|ncipollo/release-action|changesets/action|js-devtools/npm-publish|googleapis/release-please-action)(?=@)
  migration:
    databases: |
      \b(?:alembic (?:upgrade|downgrade)|flyway(?: -\S{1,200}){0,6} migrate|liquibase update|(?:manage\.py|artisan|django-admin) migrate|db:migrate|ecto\.migrate)\b
      \b(?:prisma (?:migrate deploy|db push)|knex migrate:latest|ef database update|(?:sqlx migrate|diesel migration) run|supabase db push|(?:dbmate|goose) up)\b

# A command that fits one of these changes nothing, whatever else it fits.
harmless:
  rehearsal:
    any: |
      --dry-?run(?![= ](?:false|none))
      --(?:snapshot|syntax-check|check|help|skip-publish)\b
      (?:--(?:registry|endpoint-url|repository-url)[ =]https?://|\bpush )(?:localhost|127\.0\.0\.1)[:/]
      ^(?:npm|pnpm|yarn|pip3?|pipx|cargo|gem|brew) (?:install|add|i)\b
  tests: # the first group is the runner
    any: |
      (?<![\w@-])(pytest|rspec|phpunit|jest|vitest|tox|playwright(?= test)|cypress(?= run))(?![\w/-])
      \b(npm|pnpm|yarn|manage\.py|rails|rake|artisan|mix|go|cargo|dotnet|make)(?: run)? test\b

other:
  shell:
    any: |
      ^(?:(?:if|elif|then|else|do|!) ){0,3}(?:\[{1,2} |(?:test|exit|true|false|set|export|cd|ls|cat|jq|sleep|for|case)\b|(?:then|else|fi|do|done|esac|[{}])$|\w{1,60}=[^ (`]{0,300}$)
      ^[\w.-]{1,40}/[\w.-]{0,20}(?:alls-green|workflow-conclusion)[\w.-]{0,20}@
  setup:
    any: |
      ^(?:sudo )?(?:apt(?:-get)?|mkdir|cp|mv|rm|tar|unzip|chmod|corepack|rustup|uv (?:sync|pip)|python3? -m (?:pip|venv))\b
      ^(?:npm|pnpm|yarn|bun|poetry|bundle|composer|go mod|dotnet) (?:ci|install|download|restore)\b
      ^[\w.-]{1,40}/[\w./-]{0,40}(?:checkout|setup|cache|toolchain|install|login|artifact|harden-runner|codecov|test-report)[\w./-]{0,40}@
  builds:
    any: |
      ^(?:npm|pnpm|yarn|bun|make|just|cargo|go|dotnet|uv|poetry|docker|mkdocs|python3? -m)(?: run)? (?:build|lint|check|clippy|vet|pack)\b
      ^(?:tsc|ruff|mypy|eslint|cmake|sphinx-build)\b
  starts-a-cluster:
    any: |
      \b(?:kind create cluster|minikube start|k3d cluster create)\b
      ^[\w.-]{1,40}/(?:kind-action|(?:action-)?setup-(?:kind|minikube|k3[ds])|actions-setup-minikube|k3d-action|action-k3s-helm)@
  watches-checks:
    any: |
      ^[\w.-]{1,40}/[\w./-]{0,40}(?:gatekeeper|a?wait[\w-]{0,30}(?:check|status|workflow|job)|all-?checks|ensure-ci)[\w./-]{0,40}@
      \bgh (?:pr checks|run watch)\b
      /check-(?:runs|suites)\b|\bchecks\.list(?:suites)?forref\b|\bstatuscheckrollup\b
  cancels-the-run:
    any: |
      \bgh run cancel\b|/runs/\S{1,100}/(?:force-)?cancel\b|\bcancelworkflowrun\b
      ^[\w.-]{1,40}/cancel-action@
      \bcancel[\w-]{0,30}\.(?:sh|py|m?js)\b
