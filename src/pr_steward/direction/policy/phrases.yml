# Plain phrases in a policy on AI. ../phrases.py explains the notation, and reader.py combines the lists.
words:
  product: chat ?gpt| gpt ?\d*| co ?pilot| claude| codex| gemini
  ai: ai| a\.i| gen ?ai| llms?| (large )?language models?| artificial intelligence| generative \w+| (coding|code|programming) (assistants?|agents?)| chat ?bots?| {product}
  feature: backends?| providers?| apis?| keys?| endpoints?| features?| sdk| gateway| inference| clients?| integrations?| applications?| frameworks?
  made: generated| written| authored| produced| created| made| assisted
  work: contributions?| pr| patch(es)?| code| submissions?| changes?| commits?| content| work| material| anything
  ai-work: ({ai} ({made}|{work}|tools?|use|usage|output|assistance))| ({made}|use of|using|from) (\w+ ){0,6}"?{ai}
  talk: ((pr|issue|commit|review|code) )?(descriptions?| comments?| messages?| repl(y|ies)| responses?| summar(y|ies)| explanations?| text| prose)| pr (bod(y|ies)|titles?)| communicat\w+| discussions?| conversations?| (bug |security )?reports?| speak| answers?
  code: code| contributions?| (?<!in )(?<!on )pr| patch(es)?| commits?| changes| anything| everything| any form
  accepted: accepted| allowed| permitted| welcomed?| tolerated| acceptable| merged

ai: |
  (?<!\.){ai}(?!\.\w)(?! {feature}\b)
  (machine|model|bot|tool) {made}(?! files?)|{made} (by|with) (an? )?(machines?|models?|bots?|neural|machine learning)
  vibe ?cod\w+|slop|agentic|clankers?|stochastic parrots?|(autonomous|automated) (\w+ )?agents?
  (an|the) assistant|model outputs?|code generation tools?|agents (may|must|are) not
  (human|hand) (written|author\w+|made|crafted)|{made} (\w+ly )?by (a )?(humans?|people|person|hand)|(only|100%) humans?|humans? only
  ki|ia|ии|sprachmodell\w*|intell?igen\w+ artifici\w+|kunstliche\w* intelligenz|.*(人工智能|人工知能|大模型|인공지능).*

# Near AI, these stand for it.
referring: |
  (such|these|those) (\w+ )?(tools?|tooling|use|{work}|systems?|models?|output)|(their|its) (use|output)|(use|used|using|accept|close|reject) them
  (^|now,? )(it|they) (is|are|will)|doing so

# A README or an AGENTS.md counts only where it speaks of these.
contributions: |
  contribut\w+|pr|patch(es)?|submissions?|policy|{ai} {made}
  (not|no|never|forbid\w*|ban\w*|prohibit\w*|refuse) .*this (project|repo\w*|code ?base)
  this (project|repo\w*|code ?base) .*\b(not|no|never|forbid\w*|ban\w*|prohibit\w*|free)

# Any of these could be a ban, or advice against AI.
refusing: |
  (not|never|no longer|unable to) (\w+ ){0,2}(accept\w*|allow\w*|permit\w*|welcomed?|tolerat\w+|merged?|want\w*|interested|recommend\w*|ok|okay|considered)
  (do|must|may|should|shall|can|will) not (\w+ )?(use|submit|send|open|contribute|include|contain|incorporate|commit|generate|write|review|take|bother|used|submitted|committed|included|generated|written)
  never (use|submit|send)|(no|free of|free from) (\w+ ){0,2}{ai}|(ai|llm) free|no (place|room)|zero tolerance|against (our|the)|avoid (\w+ ){0,2}{ai}|refrain|keep (\w+ ){1,4}out
  ban(s|ned)?|forbid\w*|prohibit\w*|disallow\w*|barred|unacceptable|unwelcome|ineligible|off limits|discourag\w+|frown\w*
  (will|we|is|are|gets?) (be )?(\w+ly )?(reject|refuse|decline|close|delete|ignore|revert)(d|ed)?
  case by case|(prior|explicit) (approval|permission)|undecided|(rather|prefer) (\w+ ){0,3}not
  (must|should|has to|have to) be (\w+ly )?((human|hand) {made}|{made} (\w+ly )?by (a )?(humans?|hand|you|people))

# Negative words about work that AI made.
wary: |
  (not|no|never|none|only|clos\w+|reject\w*|plagiar\w+) .*\b({ai} {made}|{made} (by|with) (\w+ )?{ai})
  ({ai} ({made}|output)|{made} (by|with) (\w+ )?{ai}) .*\b(not|no|never|clos\w+|reject\w*|plagiar\w+)

# Negative words that refuse nothing.
reassuring: |
  (not|no) (\w+ ){0,3}(care whether|ban|banned|prohibit\w*|forbid\w*|discourag\w+|objection|mind|care|required?|necessary)
  (whether|assisted|generated|used) or not(?!, (we|it|they))|no matter

# A restriction with one of these is about careless or hidden use, and not about all use.
careless: |
  un(reviewed|tested|verified|checked|edited|vetted|disclosed)|low (effort|quality)|blindly|verbatim|spam\w*|bad|hallucinat\w+
  (?<!closed )(?<!rejected )(?<!declined )(without|with (no|little)) (\w+ ){0,3}(review\w*|understand\w*|test\w*|verif\w+|check\w*|disclos\w+|oversight|reading)
  (?<!we will )(?<!we do )(?<!we can )(?<!i will )(not|unable to) (fully |be able to )?(understand|explain|review|test|verify|disclose|meet|stand behind)(ed|d)?
  co authors?|co authored|signed off
autonomous: |
  autonomous(ly)?|unattended|unsupervised|(fully|purely) (automated|agentic)
# With one of these, it is about all use after all.
regardless: |
  (even (if|when|with)|regardless of|with or without) (\w+ ){0,4}(disclos|review|test|edit)\w*|(disclosed|reviewed) or not
  {ai}.* (because|since|as (it|they)|(are|is) (often |usually )?(low|bad))
  {ai} (\w+ ){0,2}(or|and) (\w+ )?(autonomous|automated|low|un\w+ed)|(effort|quality|spam|un\w+ed)( \w+)?,? (or|and) {ai}

# With one of these, a refusal depends on something other than the use of AI.
condition: |
  slop(?!.*\b{ai})
  ^(?!.*\b(if|when) [^,]*\b({ai}|it|them|so|{made}|detect\w*|suspect\w*|caught)\b).*\b(if|when(?! contribut))

# What a rule is about. A sentence on talk or media, with no word on code, leaves patches alone.
talk: |
  {talk}
media: |
  translat\w+|media|images?|art
code: |
  {code}
talk-by-ai: |
  {ai} (tools? )?({made}|to (\w+ly )?(write|generate)) (your |the )?{talk}(?!.*\b(?!{talk}){code}\b)
# Beside talk, these want a person to write it.
own-words: |
  own (words|voice)|yourself|human {made}|(must|should|expected|write) .*\b(by|from) (a )?(humans?|hand|person|you)
writing: |
  (writ\w+|author\w*) (\w+ ){0,3}{talk}|{talk},? (\S+ ){0,8}(written|authored|own (words|voice))

banning: |
  (not|never|no longer) (be )?(accept|allow|permit|merge|welcome|want|tolerate)(ing|ed)?:? ((any )?{ai}|(\w+ ){0,5}{ai-work})
  ({ai-work}|^{ai})[^;]{0,80} (is|are|will) ((strictly |expressly )?(forbidden|prohibited|banned|disallowed)|(not|never) (be )?{accepted}|be (\w+ly )?(rejected|closed|declined))
  (do not|never|must not|may not) (use|submit|send|contribute|include|contain|incorporate) (\S+ ){0,14}"?{ai}
  {ai} (\w+ ){0,3}(must|may|should) not be (used|submitted)
  (forbids?|prohibits?|bans?|rejects?|forbidden to|prohibited to) (\w+ ){0,8}{ai}
  (^|strict )no {ai}
  (all )?{work} must be ({made} by (a )?humans?|human {made})

# With one of these, a ban is less than plain.
qualifying: |
  if|unless|except\w*|(?<!closed )(?<!rejected )(?<!with or )without|when(?! contribut)|where|solely|purely|entirely(?! or)|fully(?! or)|mostly|primarily|large(?! language)|significant\w*|substantial\w*|slop|may be|might
  (?<!limited )(to|for|in) (?!(this|the|our|any|whole|part|write|generate|create|contribut\w+|pr|code|submit|use)\b)\w+
  ^(some|other|many) projects|used to|no {ai} (\w+ ){0,2}used|\?$

permitting: |
  {ai}.{0,60} (is|are) (\w+ly |all |both )?({accepted}|fine|ok|okay|encouraged)
  (we|project) (\w+ly |do |can )?(welcomes?|allows?|permits?|accepts?|encourages?) (\S+ ){0,10}{ai}
  (may|can|free to|welcome to|allowed to|fine to|ok to|okay to|encouraged to) use (\w+ ){0,3}{ai}
  {ai} (\w+ )?(may|can) (be used|assist)|{ai} (\w+ ){0,3}welcome
  (do not (mind|care)|no objection) .*\b{ai}|{ai} (\w+ )?(is|are) not (banned|prohibited|forbidden)

# With one of these, a permission may not cover the patch itself.
limiting: |
  {ai} (\w+ ){0,4}(?<!contributing )(to|for|as) (?!(\w+ ){0,3}(writ|cod|contribut|develop|generat|tool|part|long|workflow|help you (write|with)|assist (you )?(with|in)))\w+
  research\w*|learn\w*|spell\w*|grammar|proofread\w*|auto ?complet\w+|other projects|private\w*
excepting: |
  not|no|never|only|except\w*|without|unless|other than|free (of|from)|(ai|llm) free|non|whether|until|\?$

# The subject of disclosure, however the sentence is put.
openness: |
  (?<!responsible )(?<!coordinated )(?<!vulnerability )(?<!security )(un)?disclos\w+|transparen\w+|(assisted|generated) by:|trailers?|(say|tell us|mention|declare|indicate|label\w*) (\w+ ){0,4}(so|as such|{ai})
# Where to disclose.
place: |
  (in|to|into|of|within) (the|your|a|its|their) (\w+ )?{talk}( (or|and) (the |your )?{talk})?
disclosing: |
  (must|should|please|need to|have to|required to|expected to|ask that you|always|[,:;]|^) ?(\w+ly |also )?(disclose|declare|identify|acknowledge|specify|say so|state|mention|indicate|note (it|this|which)|name|tell us|let (us|the \w+) know|mark|label|make (it )?clear|be (transparent|upfront|open))
  (must|should|to) (always )?be (\w+ly )?(disclosed|declared|identified|acknowledged|stated|mentioned|noted|indicated|marked|labell?ed|attributed)
  disclosure (\w+ ){0,4}is (required|expected|mandatory)|(requires?|required) (\w+ )?disclosure|without disclos\w+|undisclosed
  (must|should|please) (include|add|use) (\w+ ){0,3}(statement|trailer|assisted by)
tool: |
  tools?|models?|assistance|assisted by|disclos\w+
optional: |
  not (\w+ )?(required?|necessary|needed|mandatory|need to|have to)|optional\w*|no (need|disclosure)|appreciated|consider|encouraged|recommended
obliging: |
  must|(?<!not )(have|need) to(?<!no need to)|(is|are) (required|mandatory)(?<!no disclosure is required)
