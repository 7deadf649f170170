# shellcheck shell=bash
# Completion of killdice for bash. The completions for zsh and fish call _killdice_candidates too.

# _killdice_kinds WORD...: the kind of the first scenario among the words, or else every kind.
# A rules file, or a scenario that names one, is its own kind, and is given as @ and its path.
_killdice_kinds() {
  local word kind
  for word in "$@"; do
    if [[ -f $word ]] && { [[ $word == *.kd ]] || grep -Eq '^\s*rules\s*=' -- "$word"; }; then
      echo "@$word"
      return
    elif [[ -f $word ]]; then
      kind=$(sed -nE "s/^[[:space:]]*kind[[:space:]]*=[[:space:]]*[\"']?([a-z]+).*/\1/p" -- "$word")
    else
      kind=$(_killdice_table "kind $word")
    fi
    if [[ $kind && $(_killdice_table "metrics $kind") ]]; then
      echo "$kind"
      return
    fi
  done 2>/dev/null
  _killdice_table kinds
}

# _killdice_names PLACEHOLDER TYPED WORD...: what can stand for a placeholder of --help.
_killdice_names() {
  local typed=$2 kinds kind name before
  mapfile -t kinds < <(_killdice_kinds "${@:3}")
  for kind in "${kinds[@]}"; do
    case $1 in
      NAME) _killdice_table "parameters $kind" ;;
      M | METRIC | TEST) _killdice_table "metrics $kind" ;;
      METRIC=X) _killdice_table "metrics $kind" | sed 's/$/=/' ;;
      NAME=*)
        # In A+B=x,y only the last name, or the last value, is being typed.
        before=${typed%"${typed##*[+=,]}"}
        if [[ $typed == *=* ]]; then
          for name in $(_killdice_table "words $kind ${typed%%=*}"); do echo "$before$name"; done
        else
          for name in $(_killdice_table "parameters $kind"); do echo "$before$name="; done
        fi
        ;;
    esac
  done
}

# _killdice_candidates WORD...: given the words after `killdice`, prints what the last may become.
# The status is 1 if a file may stand there as well, and 2 if a folder may.
_killdice_candidates() {
  local command=$1 typed=${!#} placeholder words word
  if (($# == 1)); then
    words="$(_killdice_table commands) --help --version"
  else
    local option=${*:$#-1:1}
    placeholder=$(_killdice_table "value $command $option")
    if [[ $placeholder ]]; then
      words=$(
        _killdice_table "choices $command $option"
        _killdice_names "$placeholder" "$typed" "${@:2}"
      )
      [[ $option == --simd ]] && words=$(killdice --version 2>/dev/null | sed -n 's/^simd://p')
    else
      placeholder=$(_killdice_table "operands $command" | head -n 1)
      [[ $typed == -* ]] && placeholder=
      case $placeholder in
        '') words="$(_killdice_table "options $command") --help" ;;
        KIND) words=$(_killdice_table kinds) placeholder=FILE ;;
        EXAMPLE) words=$(_killdice_table examples) ;;
        DIR) ;;
        *) words=$(_killdice_table built-ins) placeholder=FILE ;;
      esac
    fi
  fi
  tr ' ' '\n' <<<"$words" | sort -u | while read -r word; do
    [[ $word && $word == "$typed"* ]] && echo "$word"
  done
  case $placeholder in
    FILE) return 1 ;;
    DIR) return 2 ;;
  esac
}

_killdice() {
  # bash's own words are split at each =, so the line is split again.
  local line=${COMP_LINE:0:COMP_POINT} words found status=0 word
  # shellcheck disable=SC2162 # a backslash in a file's name is an escape
  read -a words <<<"$line"
  [[ $line == *' ' && $line != *'\ ' ]] && words+=('')
  found=$(_killdice_candidates "${words[@]:1}") || status=$?
  local typed=${words[-1]}
  if ((status > 0)); then
    compopt -o filenames 2>/dev/null
    found+=$'\n'$(compgen "$( ((status == 1)) && echo -f || echo -d)" -- "$typed")
  fi
  COMPREPLY=()
  while IFS= read -r word; do
    # Only what follows the last = is replaced.
    [[ $COMP_WORDBREAKS == *=* ]] && word=${word#"${typed%"${typed##*=}"}"}
    [[ $word ]] && COMPREPLY+=("$word")
  done <<<"$found"
  if [[ ${COMPREPLY[0]:-} == *= ]]; then compopt -o nospace 2>/dev/null; fi
  return 0
}

# _killdice_declared FILE COLUMN PATTERN: that column of the rows of `params` that match. A
# stranger's file may call things anything, so only plain words are passed on to the shell.
_killdice_declared() {
  killdice params --format json -- "$1" 2>/dev/null | grep -e "$3" |
    sed -nE "s/.*[{,] *\"$2\": *\"([^\"]*)\".*/\1/p" | tr '|' '\n' | grep -Ex '[[:alnum:]_.-]+'
}

_killdice_table() {
  case $1 in
    # Generated from here by the build target `regenerate`.
    'commands') printf '%s\n' run sweep merge balance sensitivity compare check matchups price tactics coverage explain report workbench list params init examples ;;
    'built-ins') printf '%s\n' wall-game1 wall-game2 town-game1 town-game2 mortar-light mortar-medium mortar-heavy ;;
    'examples') printf '%s\n' barrage bridge chit-bag custom-faces exploding-dice firefight grenades hit-wound-save keep-highest morale opposed-rolls order-of-loss rerolls results-table roster sorted-pairs town town-choices wall wall-choices wall-mortar wall-sandbags wall-second-melee wall-veterans wall-weapons warbands ;;
    'options run') printf '%s\n' --set --format --trials --precision --metric --sort --top --shard --dry-run --given --play --practice --seed --engine --threads --simd --out --force --report --quiet ;;
    'operands run') printf '%s\n' SCENARIO ;;
    'value run --set') printf '%s\n' NAME=VALUE ;;
    'value run --format') printf '%s\n' F ;;
    'choices run --format') printf '%s\n' table csv json ;;
    'value run --trials') printf '%s\n' N ;;
    'value run --precision') printf '%s\n' E ;;
    'value run --metric') printf '%s\n' M ;;
    'value run --sort') printf '%s\n' METRIC ;;
    'value run --top') printf '%s\n' N ;;
    'value run --shard') printf '%s\n' K/N ;;
    'value run --given') printf '%s\n' TEST ;;
    'value run --play') printf '%s\n' [SIDE=]HOW ;;
    'value run --practice') printf '%s\n' N ;;
    'value run --seed') printf '%s\n' S ;;
    'value run --engine') printf '%s\n' E ;;
    'choices run --engine') printf '%s\n' vector reference exact ;;
    'value run --threads') printf '%s\n' N ;;
    'value run --simd') printf '%s\n' T ;;
    'value run --out') printf '%s\n' DIR ;;
    'options sweep') printf '%s\n' --vary --cells --only --set --format --trials --precision --metric --sort --top --shard --dry-run --given --play --practice --seed --engine --threads --simd --out --force --report --quiet ;;
    'operands sweep') printf '%s\n' SCENARIO ;;
    'value sweep --vary') printf '%s\n' NAME=VALUES ;;
    'value sweep --cells') printf '%s\n' FILE ;;
    'value sweep --only') printf '%s\n' TEST ;;
    'value sweep --set') printf '%s\n' NAME=VALUE ;;
    'value sweep --format') printf '%s\n' F ;;
    'choices sweep --format') printf '%s\n' table csv json grid ;;
    'value sweep --trials') printf '%s\n' N ;;
    'value sweep --precision') printf '%s\n' E ;;
    'value sweep --metric') printf '%s\n' M ;;
    'value sweep --sort') printf '%s\n' METRIC ;;
    'value sweep --top') printf '%s\n' N ;;
    'value sweep --shard') printf '%s\n' K/N ;;
    'value sweep --given') printf '%s\n' TEST ;;
    'value sweep --play') printf '%s\n' [SIDE=]HOW ;;
    'value sweep --practice') printf '%s\n' N ;;
    'value sweep --seed') printf '%s\n' S ;;
    'value sweep --engine') printf '%s\n' E ;;
    'choices sweep --engine') printf '%s\n' vector reference exact ;;
    'value sweep --threads') printf '%s\n' N ;;
    'value sweep --simd') printf '%s\n' T ;;
    'value sweep --out') printf '%s\n' DIR ;;
    'options merge') printf '%s\n' --out --format --sort --top --force --report --quiet ;;
    'operands merge') printf '%s\n' DIR ;;
    'value merge --out') printf '%s\n' DIR ;;
    'value merge --format') printf '%s\n' F ;;
    'choices merge --format') printf '%s\n' table csv json grid ;;
    'value merge --sort') printf '%s\n' METRIC ;;
    'value merge --top') printf '%s\n' N ;;
    'options balance') printf '%s\n' --tune --target --only --tolerance --max-over --min-over --top --metric --set --trials --precision --format --given --play --practice --seed --engine --threads --simd --out --force --report --quiet ;;
    'operands balance') printf '%s\n' SCENARIO ;;
    'value balance --tune') printf '%s\n' NAME=VALUES ;;
    'value balance --target') printf '%s\n' METRIC=X ;;
    'value balance --only') printf '%s\n' TEST ;;
    'value balance --tolerance') printf '%s\n' E ;;
    'value balance --max-over') printf '%s\n' NAME=VALUES ;;
    'value balance --min-over') printf '%s\n' NAME=VALUES ;;
    'value balance --top') printf '%s\n' N ;;
    'value balance --metric') printf '%s\n' M ;;
    'value balance --set') printf '%s\n' NAME=VALUE ;;
    'value balance --trials') printf '%s\n' N ;;
    'value balance --precision') printf '%s\n' E ;;
    'value balance --format') printf '%s\n' F ;;
    'choices balance --format') printf '%s\n' table csv json ;;
    'value balance --given') printf '%s\n' TEST ;;
    'value balance --play') printf '%s\n' [SIDE=]HOW ;;
    'value balance --practice') printf '%s\n' N ;;
    'value balance --seed') printf '%s\n' S ;;
    'value balance --engine') printf '%s\n' E ;;
    'choices balance --engine') printf '%s\n' vector reference exact ;;
    'value balance --threads') printf '%s\n' N ;;
    'value balance --simd') printf '%s\n' T ;;
    'value balance --out') printf '%s\n' DIR ;;
    'options sensitivity') printf '%s\n' --vary --metric --unit --set --trials --precision --format --top --given --play --practice --seed --engine --threads --simd --out --force --report --quiet ;;
    'operands sensitivity') printf '%s\n' SCENARIO ;;
    'value sensitivity --vary') printf '%s\n' NAME=VALUES ;;
    'value sensitivity --metric') printf '%s\n' M ;;
    'value sensitivity --unit') printf '%s\n' NAME ;;
    'value sensitivity --set') printf '%s\n' NAME=VALUE ;;
    'value sensitivity --trials') printf '%s\n' N ;;
    'value sensitivity --precision') printf '%s\n' E ;;
    'value sensitivity --format') printf '%s\n' F ;;
    'choices sensitivity --format') printf '%s\n' table csv json ;;
    'value sensitivity --top') printf '%s\n' N ;;
    'value sensitivity --given') printf '%s\n' TEST ;;
    'value sensitivity --play') printf '%s\n' [SIDE=]HOW ;;
    'value sensitivity --practice') printf '%s\n' N ;;
    'value sensitivity --seed') printf '%s\n' S ;;
    'value sensitivity --engine') printf '%s\n' E ;;
    'choices sensitivity --engine') printf '%s\n' vector reference exact ;;
    'value sensitivity --threads') printf '%s\n' N ;;
    'value sensitivity --simd') printf '%s\n' T ;;
    'value sensitivity --out') printf '%s\n' DIR ;;
    'options compare') printf '%s\n' --set --set-a --set-b --metric --trials --precision --format --top --given --play --practice --seed --engine --threads --simd --out --force --report --quiet ;;
    'operands compare') printf '%s\n' A B ;;
    'value compare --set') printf '%s\n' NAME=VALUE ;;
    'value compare --set-a') printf '%s\n' NAME=VALUE ;;
    'value compare --set-b') printf '%s\n' NAME=VALUE ;;
    'value compare --metric') printf '%s\n' M ;;
    'value compare --trials') printf '%s\n' N ;;
    'value compare --precision') printf '%s\n' E ;;
    'value compare --format') printf '%s\n' F ;;
    'choices compare --format') printf '%s\n' table csv json ;;
    'value compare --top') printf '%s\n' N ;;
    'value compare --given') printf '%s\n' TEST ;;
    'value compare --play') printf '%s\n' [SIDE=]HOW ;;
    'value compare --practice') printf '%s\n' N ;;
    'value compare --seed') printf '%s\n' S ;;
    'value compare --engine') printf '%s\n' E ;;
    'choices compare --engine') printf '%s\n' vector reference exact ;;
    'value compare --threads') printf '%s\n' N ;;
    'value compare --simd') printf '%s\n' T ;;
    'value compare --out') printf '%s\n' DIR ;;
    'options check') printf '%s\n' --junit --set --trials --precision --format --top --given --play --practice --seed --engine --threads --simd --out --force --report --quiet ;;
    'operands check') printf '%s\n' SCENARIO ;;
    'value check --junit') printf '%s\n' FILE ;;
    'value check --set') printf '%s\n' NAME=VALUE ;;
    'value check --trials') printf '%s\n' N ;;
    'value check --precision') printf '%s\n' E ;;
    'value check --format') printf '%s\n' F ;;
    'choices check --format') printf '%s\n' table csv json ;;
    'value check --top') printf '%s\n' N ;;
    'value check --given') printf '%s\n' TEST ;;
    'value check --play') printf '%s\n' [SIDE=]HOW ;;
    'value check --practice') printf '%s\n' N ;;
    'value check --seed') printf '%s\n' S ;;
    'value check --engine') printf '%s\n' E ;;
    'choices check --engine') printf '%s\n' vector reference exact ;;
    'value check --threads') printf '%s\n' N ;;
    'value check --simd') printf '%s\n' T ;;
    'value check --out') printf '%s\n' DIR ;;
    'options matchups') printf '%s\n' --ours --theirs --only --metric --set --trials --precision --format --top --given --play --practice --seed --engine --threads --simd --out --force --report --quiet ;;
    'operands matchups') printf '%s\n' SCENARIO ;;
    'value matchups --ours') printf '%s\n' NAME=VALUES ;;
    'value matchups --theirs') printf '%s\n' NAME=VALUES ;;
    'value matchups --only') printf '%s\n' TEST ;;
    'value matchups --metric') printf '%s\n' M ;;
    'value matchups --set') printf '%s\n' NAME=VALUE ;;
    'value matchups --trials') printf '%s\n' N ;;
    'value matchups --precision') printf '%s\n' E ;;
    'value matchups --format') printf '%s\n' F ;;
    'choices matchups --format') printf '%s\n' table csv json ;;
    'value matchups --top') printf '%s\n' N ;;
    'value matchups --given') printf '%s\n' TEST ;;
    'value matchups --play') printf '%s\n' [SIDE=]HOW ;;
    'value matchups --practice') printf '%s\n' N ;;
    'value matchups --seed') printf '%s\n' S ;;
    'value matchups --engine') printf '%s\n' E ;;
    'choices matchups --engine') printf '%s\n' vector reference exact ;;
    'value matchups --threads') printf '%s\n' N ;;
    'value matchups --simd') printf '%s\n' T ;;
    'value matchups --out') printf '%s\n' DIR ;;
    'options price') printf '%s\n' --ours --theirs --base --budget --metric --target --tolerance --set --trials --precision --format --top --given --play --practice --seed --engine --threads --simd --out --force --report --quiet ;;
    'operands price') printf '%s\n' SCENARIO ;;
    'value price --ours') printf '%s\n' UNIT,COUNT ;;
    'value price --theirs') printf '%s\n' UNIT,COUNT ;;
    'value price --base') printf '%s\n' UNIT=PRICE ;;
    'value price --budget') printf '%s\n' POINTS ;;
    'value price --metric') printf '%s\n' M ;;
    'value price --target') printf '%s\n' X ;;
    'value price --tolerance') printf '%s\n' E ;;
    'value price --set') printf '%s\n' NAME=VALUE ;;
    'value price --trials') printf '%s\n' N ;;
    'value price --precision') printf '%s\n' E ;;
    'value price --format') printf '%s\n' F ;;
    'choices price --format') printf '%s\n' table csv json ;;
    'value price --top') printf '%s\n' N ;;
    'value price --given') printf '%s\n' TEST ;;
    'value price --play') printf '%s\n' [SIDE=]HOW ;;
    'value price --practice') printf '%s\n' N ;;
    'value price --seed') printf '%s\n' S ;;
    'value price --engine') printf '%s\n' E ;;
    'choices price --engine') printf '%s\n' vector reference exact ;;
    'value price --threads') printf '%s\n' N ;;
    'value price --simd') printf '%s\n' T ;;
    'value price --out') printf '%s\n' DIR ;;
    'options tactics') printf '%s\n' --set --play --practice --trials --top --seed --engine --threads --simd --format --out --force --report --quiet ;;
    'operands tactics') printf '%s\n' SCENARIO ;;
    'value tactics --set') printf '%s\n' NAME=VALUE ;;
    'value tactics --play') printf '%s\n' [SIDE=]HOW ;;
    'value tactics --practice') printf '%s\n' N ;;
    'value tactics --trials') printf '%s\n' N ;;
    'value tactics --top') printf '%s\n' N ;;
    'value tactics --seed') printf '%s\n' S ;;
    'value tactics --engine') printf '%s\n' E ;;
    'choices tactics --engine') printf '%s\n' vector reference exact ;;
    'value tactics --threads') printf '%s\n' N ;;
    'value tactics --simd') printf '%s\n' T ;;
    'value tactics --format') printf '%s\n' F ;;
    'choices tactics --format') printf '%s\n' table csv json ;;
    'value tactics --out') printf '%s\n' DIR ;;
    'options coverage') printf '%s\n' --set --trials --top --given --play --practice --seed --threads --format --out --force --report --quiet ;;
    'operands coverage') printf '%s\n' SCENARIO ;;
    'value coverage --set') printf '%s\n' NAME=VALUE ;;
    'value coverage --trials') printf '%s\n' N ;;
    'value coverage --top') printf '%s\n' N ;;
    'value coverage --given') printf '%s\n' TEST ;;
    'value coverage --play') printf '%s\n' [SIDE=]HOW ;;
    'value coverage --practice') printf '%s\n' N ;;
    'value coverage --seed') printf '%s\n' S ;;
    'value coverage --threads') printf '%s\n' N ;;
    'value coverage --format') printf '%s\n' F ;;
    'choices coverage --format') printf '%s\n' table csv json ;;
    'value coverage --out') printf '%s\n' DIR ;;
    'options explain') printf '%s\n' --trial --where --dice --brief --trials --set --play --practice --seed --format --engine --threads --quiet ;;
    'operands explain') printf '%s\n' SCENARIO ;;
    'value explain --trial') printf '%s\n' I ;;
    'value explain --where') printf '%s\n' TEST ;;
    'value explain --trials') printf '%s\n' N ;;
    'value explain --set') printf '%s\n' NAME=VALUE ;;
    'value explain --play') printf '%s\n' [SIDE=]HOW ;;
    'value explain --practice') printf '%s\n' N ;;
    'value explain --seed') printf '%s\n' S ;;
    'value explain --format') printf '%s\n' F ;;
    'choices explain --format') printf '%s\n' table json ;;
    'value explain --engine') printf '%s\n' E ;;
    'choices explain --engine') printf '%s\n' reference ;;
    'value explain --threads') printf '%s\n' N ;;
    'options report') printf '%s\n' --force --brief --quiet ;;
    'operands report') printf '%s\n' DIR ;;
    'options workbench') printf '%s\n' --out --force --quiet ;;
    'operands workbench') printf '%s\n' SCENARIO ;;
    'value workbench --out') printf '%s\n' FILE ;;
    'options list') printf '%s\n' --format --quiet ;;
    'value list --format') printf '%s\n' F ;;
    'choices list --format') printf '%s\n' table csv json ;;
    'options params') printf '%s\n' --format --quiet ;;
    'operands params') printf '%s\n' KIND ;;
    'value params --format') printf '%s\n' F ;;
    'choices params --format') printf '%s\n' table csv json ;;
    'options init') printf '%s\n' --set --out --force --quiet ;;
    'operands init') printf '%s\n' SCENARIO ;;
    'value init --set') printf '%s\n' NAME=VALUE ;;
    'value init --out') printf '%s\n' FILE ;;
    'options examples') printf '%s\n' --out --force --format --quiet ;;
    'operands examples') printf '%s\n' EXAMPLE ;;
    'value examples --out') printf '%s\n' FILE ;;
    'value examples --format') printf '%s\n' F ;;
    'choices examples --format') printf '%s\n' table csv json ;;
    'kind wall-game1') printf '%s\n' assault ;;
    'kind wall-game2') printf '%s\n' assault ;;
    'kind town-game1') printf '%s\n' town ;;
    'kind town-game2') printf '%s\n' town ;;
    'kind mortar-light') printf '%s\n' barrage ;;
    'kind mortar-medium') printf '%s\n' barrage ;;
    'kind mortar-heavy') printf '%s\n' barrage ;;
    'parameters assault') printf '%s\n' squad.men sheet.boxes dice.revolver dice.rifle dice.lmg dice.hmg dice.grenade grenades.per_round grenades.opening_fire attacker.squads attacker.hmg attacker.lmg attacker.revolvers attacker.grenades support.squads support.hmg support.lmg support.revolvers defender.squads defender.hmg defender.lmg defender.revolvers defender.grenades fire.sides fire.attacker_hit fire.defender_hit fire.spot_chance fire.assault_chance fire.targeting reaction.fall_back_above reaction.surrender_above reaction.loser reaction.loser_per_squad reaction.per_man_lost melee.sides melee.ties ;;
    'metrics assault') printf '%s\n' attacker_win taken_by_fire taken_in_melee stopped_by_fire held_in_melee attacker_killed defender_killed attacker_fell_back defender_fell_back attacker_surrendered defender_surrendered attacker_grenades_used defender_grenades_used ;;
    'words assault grenades.opening_fire') printf '%s\n' false true ;;
    'words assault fire.targeting') printf '%s\n' spread paired ;;
    'words assault reaction.loser_per_squad') printf '%s\n' false true ;;
    'words assault melee.ties') printf '%s\n' reroll defender attacker ;;
    'parameters town') printf '%s\n' squad.men sheet.boxes dice.revolver dice.rifle dice.lmg dice.hmg dice.grenade grenades.per_round grenades.opening_fire attacker.squads attacker.hmg attacker.lmg attacker.revolvers attacker.grenades defender.squads defender.hmg defender.lmg defender.revolvers defender.grenades fire.sides fire.attacker_hit fire.defender_hit fire.spot_chance fire.assault_chance fire.targeting reaction.fall_back_above reaction.surrender_above reaction.loser reaction.loser_per_squad reaction.per_man_lost melee.sides melee.ties defender.walls town.houses town.links town.entry town.armory town.room_holds town.stay_chance town.last_stand town.house_rooms town.armory_rooms town.turns plan.route plan.walls plan.squads_per_wall plan.support_per_wall plan.quit_below ;;
    'metrics town') printf '%s\n' attacker_win attack_broken out_of_time last_stand turns assaults melees houses_taken attacker_killed defender_killed attacker_surrendered defender_surrendered surrendered defender_fled ;;
    'words town grenades.opening_fire') printf '%s\n' false true ;;
    'words town fire.targeting') printf '%s\n' spread paired ;;
    'words town reaction.loser_per_squad') printf '%s\n' false true ;;
    'words town melee.ties') printf '%s\n' reroll defender attacker ;;
    'parameters barrage') printf '%s\n' mortar.calibre mortar.tubes mortar.rounds mortar.move_limit light.rate light.inner light.outer medium.rate medium.inner medium.outer heavy.rate heavy.inner heavy.outer save.ground_inner save.ground_outer save.air_inner save.air_outer ranging.registered ranging.range ranging.error ranging.correction ranging.seen_chance ranging.tolerance ranging.max_moves template.scatter template.layout template.spacing template.spots target.men target.formation target.spacing target.positions cover.canopy_chance cover.circles cover.rectangles ;;
    'metrics barrage') printf '%s\n' killed wiped_out miss ranging_moves moves bombs air_bursts ;;
    'words barrage mortar.calibre') printf '%s\n' light medium heavy ;;
    'words barrage mortar.rounds') printf '%s\n' all ;;
    'words barrage ranging.registered') printf '%s\n' false true ;;
    'words barrage template.scatter') printf '%s\n' 3d6 uniform ;;
    'words barrage template.layout') printf '%s\n' grid centred ;;
    'words barrage target.formation') printf '%s\n' line column block ;;
    'kinds') printf '%s\n' assault town barrage ;;
    # Generated up to here.
    'parameters @'*) _killdice_declared "${1#* @}" name '"role": *"parameter"' ;;
    'metrics @'*) _killdice_declared "${1#* @}" name '"role": *"metric"' ;;
    'words @'*)
      local file=${1#* @}
      _killdice_declared "${file% *}" words "\"name\": *\"${1##* }\""
      ;;
  esac
}

complete -F _killdice killdice
