# Plain phrases in an issue's thread. ../phrases.py explains the notation.
# A phrase that is missing only costs a reading. One that is too wide gives a wrong verdict.
words:
  we: i| we
  it: this one| (this|the) (issue|bug|problem)| it| this| that
  is: is| (seems|looks|sounds)( like| to be)?
  patch: pr| patch(es)?| fix| contributions?
  for-it: (for|to fix|fixing|that (fixes|adds)|to add|adding|to address|with a fix for) {it}
  clause: ^| [,;:-]\s| (so|but|and)\s
  end: (,? (please|though|too|then|here|thanks|if you (like|want|can|have time)))*(?=\W*$)
  work: (work on|take(?! \w+ (back|up with|for granted))|tackle|handle|fix|implement|grab|claim) {it}(?! on my)| pick {it} up| take over| (send|open|submit|make|prepare|put up|push|create|work on|release) (\w+ ){0,3}{patch}
  working: (working on|tackling|fixing|implementing|claiming|taking) {it}| picking {it} up| (working on|preparing) (a|the) {patch}
  details: repro\w*| repo(sitory)?| examples?| samples?| test ?cases?| (failing )?tests?| versions?| config\w*| logs?| output| \w*trace(back)?| details| info(rmation)?| steps| screenshots?| \w*files?| code| snippet| project| demo| setup| error| package\.json
  reservation: but| though| however| why| instead| otherwise| unless| because| since| not| no| never| clos\w+| expected| intended| upstream| stack ?overflow| forum| there| elsewhere| wrong| your (end|side)
  tail: ((?!\b{reservation}\b)[^;])*$

# Before a refusal or a claim, or after it, one of these makes it less than plain.
hedging: |
  (?<!even )if|unless|whether|maybe|perhaps|might|may|thought|said|says|tried|they|used to|until|yet|for now|myself
  ".*"
  \?\W*$
negating: |
  not|never|no|nobody|doubt

refusing: |
  (^|(as|is|a|so|:|,) )will not fix(?! {it})
  by design|on purpose|as designed|(is|are) (intentional|deliberate)|not planned
  {it} is (the )?(intended|expected)( behavior)?(?=[.,;:!]|$| and| because| since)
  ^(intended|expected) behavior\W*$
  (works?|working|behaves?|behaving) as (intended|designed)(?! for me| on | here)
  {it} is (working|behaving) as expected
  (not a|no) bug(?! report)|do not (think|consider) {it} (is )?a bug
  not an? (problem|issue) (with|in|of) (?!you)
  (out of|outside|beyond) (of )?(the |our )?scope(?!.* pr\b)
  belongs in (a|your) (plugin|extension|fork|application)
  nothing (that )?{we} can do
  (^|{it} {is} an? )duplicate of (#\d+|_link_)
  {we} (will not|(am|are) not going to|(do not|have no) (plans?|intend|want) to) (add|change|support|implement|fix|merge|accept)
  {we} (am|are) (against|not interested)|decided against
  (^|(am|are|so|and|,) )closing(?=[.,!]|$| (this|it)( one| issue)?(\W*$|,| as| since| because)| as)
  (going to|will) close {it}(?!.*\b(once|when|after|as soon as)\b)

# After a refusal, these may take it back.
softening: |
  though|however|that said

# These refuse however the rest of the sentence is put.
doubting: |
  (not sure|unsure|do not (understand|know)) what you (want|are asking for)
  not sure what is (wanted|being asked)
  i do not see why(?!.*\b(not|fail\w*|crash\w*|break\w*|happen\w*)\b)
  i do not see (the|a|any) (need|point)

deferring: |
  (needs?|requires?) (a |an |some |more |further )*(design|discussion|rfc|proposal)(?! file)
  (discuss|agree on) (\w+ ){1,4}(first|before)

retracting: |
  i take (that|it) back|scratch that|changed my mind|(i was|we were) wrong|i stand corrected|i (misread|misunderstood)
  (you (have )?)?(convinced|persuaded) me|talked me into it|ignore me|disregard|reopening

inviting: |
  {clause}(an? |any )?{patch}( {for-it})?( is| are| would be| will be)?( always| most| more than| much)? (welcomed?|appreciated|accepted|great){end}
  {clause}({we} (am|are|would be) |would be )?(happy|glad|open) to ((accept|review|merge|take) )?(a )?{patch}( {for-it})?{end}
  {clause}({we} )?(would|will) (gladly |happily )?(accept|merge|welcome|take|review|love) (a )?{patch}( {for-it})?{end}
  {clause}(please |feel free to |(do you )?want to |(can|could|would) you (please |like to )?)?(send|open|submit|make|create) (us )?a {patch}( {for-it})?{end}

# Beside one of these, an invitation may be for something other than what the issue asks.
redirecting: |
  docs?|document\w*|readme|faq|wiki|warning|error message|plugin|fork|upstream|instead|separate|always

accepting: |
  ({it} )?{is} (indeed )?a (real |valid )?(bug|regression)( to me| indeed)?(?!\?)
  (^|(?<=, ))a bug(?=[.!]|$)
  (good|nice|great) (catch|find|idea|suggestion)
  ({it} )?((sounds|seems) (good|great|reasonable)|makes sense)( to me)?
  {we} (should|need to) (fix|add|support|handle) {it}|({it} )?(should|needs to) be fixed(?=[.!,]|$)|let us (fix|do|add) {it}

# Words that say nothing against an issue. A maintainer's sentence is read only if nothing else is left of it.
routine: |
  (can|could|would|will) you (please |also |maybe |perhaps )*(share|provide|post|attach|paste|send|upload|give|show|include|tell) (?={tail})(\S+ ){0,6}{details}\b.*
  (can|could|would|will) you (please |also |maybe |perhaps )*(add|create|make|put together|set up) an? (\w+ ){0,2}(repro\w*|repo|example|test case){tail}
  (please|is it possible to|any chance you (can|could)) (share|provide|attach|paste|send|upload|include) (?={tail})(\S+ ){0,6}{details}\b.*
  (do you have|(it )?would (help|be (nice|great|helpful|good)) (to have|if you could \w+)|{we} (would |will )?need) (an? |some |any )?(\w+ ){0,2}(more|minimal|small|repro\w*|example|sample|test case){tail}
  (an? )?(minimal |small )?(repro\w*|test case|example)( \w+)? would (help|be (nice|great|helpful))
  (which|what) (\S+ ){0,2}(versions?|os|platform|browser|operating system|(are|were) you (using|running)){tail}
  (what|where) (is|was|does|did) your (\S+ ){0,2}{details}{tail}
  how (can|do) {we} reproduce{tail}
  (can|could) you (please )?(try|test|check|reproduce)( {it})?( again)?( with| on| in| using)? (the )?(latest|master|main|v?\d[\d.]*|_link_){tail}
  (does|is) {it} still (happen\w*|occur\w*|an issue){tail}|any (updates?|news)( on {it}( matter)?)?
  ({we} )?(can not|could not|am (not able|unable) to) (reproduce|repro)( {it})?
  ({we} )?(can confirm|confirmed|(have )?reproduced|(can|could|(am|was) able to) (reproduce|repro))( {it})?( on \w+| locally)?
  ({we} )?(will|let me) (try to )?((take|have) a (\w+ )?look|look|investigate|check)( (at|into) {it}| {it}(?! week))?( (later|soon|today|tonight|tomorrow|asap|this \w+))?
  (i have )?no idea|(i am )?looking into {it}|(it is )?(\w+ly |much )?appreciated
  ({we} )?(added|adding) (the |a )?\S+ label
  (many )?(thanks?( you)?|thx)( a lot| so much| again)?( _name_)?( for (the |your |this )?(\w+ )?(report(ing)?|issue|feedback|help|suggestion|details|repro\w*|info\w*|test case|filing|opening|raising|letting (me|us) know)( {it})?)?
  sorry (for|about) (that|the (delay\w*|late|trouble)( response| reply)?)
  ^(hi|hey|hello|hmm+|oh|ah|oops|ouch|wow|interesting|weird|strange|great)|_name_|cc|and|too|please|:\w+:

# Who takes the work. Of these lists, the first that a comment has decides.
withdrawing: |
  ^[/.!](unassign|unclaim)(?! _name_)|unassign(ing|ed)? (me|myself)|^never mind
  (no longer|not) (be )?(able to |going to )?(work|working) on {it}
  {we} (can|will) (not|no longer) (be able to )?(continue|finish)|(dropping|abandoning) {it}|giving (it )?up|bowing out
assigning: |
  ^[/.!]assign _name_|assign(ed|ing) ({it} )?(to )?_name_
  _name_ is (already |now |still )?({working}|on it)|_name_ will {work}|_name_,? (it is )?all yours
claiming: |
  ^[/.!](assign|claim|take)(?! _name_)|^_name_ claim|dibs|leave {it} (to|with) me|self assign\w+|assign(ing|ed) ({it} )?(to )?myself
  ({we} (will|am going to|would (like|love) to)|let me|^will) (just |try to |go ahead and |be able to )?{work}
  ({we} (am|are|have been) |^)(already |now |still )?({working}|on it(?=[.!]|$|, pr))
  ({we} have (got )?|^got )a (fix|patch)|{patch} (is )?(incoming|coming|on (its|the) way)
asking: |
  (can|could|may|should|shall) {we} (\w+ ){0,2}({work}|try|be assigned)|assign ({it} )?(to )?me
  (happy|glad|willing) to {work}|would you (accept|take) a {patch}
progressing: |
  still (on it|working)|(almost|nearly) (done|there|ready)|making progress
releasing: |
  up for grabs( again)?|(anyone|someone) (else )?(can|is (free|welcome) to) (take|pick|grab)|unassign(ing|ed)
granting: |
  ^(_name_[,:]? )?(yes|yep|yeah|sure|ok|okay|of course)(?=[.,!:;]|$| go| please)
  go (ahead|for it)(?! and)|please do(?=\W*$)|(it is )?all yours|assigned( to you)?

# Someone may be taking the work, in words that are not plain.
hinting: |
  (i (will|am going to|plan to|intend to)|let me|^will|^going to) (?!(\w+ )?(not|try|give it (a|another) try|check|test|post|paste|report|use|upload|wait|know|see|close|keep|have to|need|around))\w+
  {we} (will|can|could|would|am|are|have|want|might|may|started)( \S+){0,6} ((an?|the|my) (\w+ )?({patch}|branch|stab|crack)|pr|{work}|(look|dig)\w* (at|into) {it})
  i (can|could|would (like|love) to) (do (it|this one)|contribute)
  (my |(got|have|opened|sent|submitted|made|expect) an? )(\w+ )?(pr|patch|branch|draft)|(got|have) a fix|pr (soon|shortly|tomorrow|to follow)
  {working}|(grabbing|doing|starting on|started on) ({it}|a {patch})|taking over|is mine|^mine|got (this|it from)|still on it|^on it
  m'en (occupe|charge)|ubernehme|kummere mich|me encargo|deixa comigo|ci penso io
  ^.*[\u0400-\u06ff\u3040-\u9fff]{4}.*

discussion-title: |
  [\[(](rfc|proposal|discussion)( \d+)?[\])]
  ^\W*(\w+ )?(rfc|proposal|discussion|request for comments?) ?(:|/| - |$)
  ^(a )?(proposal|rfc|discussion) (to|for|on|about)|^(let us )?discuss|^should we .*\?
discussion-body: |
  (this|it) is (just |only )?an? (design )?(rfc|proposal|discussion|request for comments)
  (opening|starting) a (discussion|conversation)|thinking out loud
  (opening|filing) this (issue )?(to|for) (discuss|discussion|gather|gauge)|(like|want) to discuss|let us discuss
  (feedback|consensus|opinions|input) (\w+ ){0,6}before (\w+ )?(implement|writ|start|cod)\w+
