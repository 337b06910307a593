# Commands that change the outside world. The layout is that of noise.yml; write these in lower case.

changes:
  deployment:
    infrastructure: |
      \b(?:terraform|tofu|terragrunt)(?: (?:-\S{1,100}|run-all|run)){0,4} (?:apply|destroy|import)\b
      \bpulumi (?:up|update|destroy)\b
      \b(?:cdk|cdktf|sam|serverless|sls|sst) (?:deploy|destroy|remove)\b
      \bansible-playbook\b
    kubernetes: |
      \b(?:kubectl|oc)(?: --?[\w-]{1,40}(?:[ =]\S{1,100})?){0,4} (?:apply|create|delete|replace|patch|scale|set image|rollout (?:restart|undo))\b
      \bhelm(?:file)? (?:upgrade|install|uninstall|rollback|push|apply|sync)\b
      \bargocd app sync\b
    clouds: |
      \baws s3 (?:sync|cp|mv)(?: -\S{1,40}){0,4} (?!s3:)\S{1,200} ["']?s3://
      \baws (?:s3 rm|[\w-]{1,40} (?:deploy|(?:create|update|delete|put|publish)-[\w-]{1,40}))
      \b(?:gcloud|az)(?: [a-z-]{1,30}){0,4} (?:deploy|deployment|create|delete)\b
      \b(?:firebase|netlify|fly|flyctl|wrangler(?: pages)?|vercel|kamal|cap \w{1,20}|eb|mike) (?:deploy|publish)\b
      \bvercel(?:@\S{1,20})?(?= --(?:prod|token|yes))
      \b(?:gsutil(?: -m)? (?:rsync|cp)(?: -\S{1,40}){0,4} (?!gs:)\S{1,200} gs:|(?:rsync|scp)\b(?=.{1,300} \S{1,80}@\S{1,80}:\S{0,200}$))
      \bmkdocs gh-deploy\b
    scripts: |
      \b(?:npm run|pnpm(?: run)?|yarn(?: run)?|bun run|make|just|task|rake|turbo(?: run)?|nx run-many -t|sbt) (?:deploy|publish|release)(?![\w:-]{0,20}(?:check|test|lint|notes|build|dry))\b
      (?:^|(?<=[ /]))(?:deploy|publish)[\w-]{0,30}\.(?:sh|py|m?js|ps1)\b
    actions: |
      ^(?:actions/deploy-pages|peaceiris/actions-gh-pages|cloudflare/(?:wrangler|pages)-action|[\w.-]{1,40}/[\w.-]{0,40}deploy[\w.-]{0,40})(?=@)
  publication:
    packages: |
      \b(?:npm|pnpm|yarn(?: npm)?|bun|lerna|changeset|cargo|poetry|uv|hatch|flit|pdm|deno|jsr|vsce|ovsx|pub|maturin)(?: (?:(?:--filter|-f|-w) \S{1,80}|-\S{1,60}|workspaces?)){0,4} publish\b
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

harmless:
  rehearsal:
    any: |
      --dry-?run(?![= ](?:false|none))
      --(?:snapshot|syntax-check|check|help|skip-publish)\b
      ^(?:npm|pnpm|yarn|pip3?|pipx|cargo|gem|brew) (?:install|add|i)\b
  tests:
    any: |
      \b(?:pytest|rspec|phpunit|jest|vitest|tox)\b
      \b(?:npm|pnpm|yarn|manage\.py|rails|rake|artisan|mix|go|cargo|dotnet|make)(?: run)? test\b
