#compdef collsim
# Made by `make manual` from the option tables in src/cli.

local -a subcommands=(
    'run:simulate a scenario and write its log'
    'check:validate and summarise scenarios without running them'
    'test:check scenarios against their expectations and golden logs'
    'diff:compare two logs'
    'batch:run a parameter sweep and tabulate it'
    'render:draw a scenario as an SVG picture or an HTML replay'
)
((CURRENT == 2)) && _describe command subcommands

case $words[2] in
check)
    _arguments -s -S '*:file:_files' \
        '*--set=[set any value, as in gravity=\[0,-1.6\] or bodies.ball.mass=2; repeatable]:PATH=JSON: ' \
        '*--frames=[run N frames]:N: ' \
        '*--duration=[run for the time T, rounded up to whole frames]:T: ' \
        '*--dt=[make each frame last T]:T: ' \
        '*--fps=[make each frame last 1/N]:N: ' \
        '*'{-q,--quiet}'[show no progress bar and no warnings]' \
        '*'{-h,--help}'[show this help]' \
        '*--version[show the version]'
    ;;
test)
    _arguments -s -S '*:file:_files' \
        '*--update[write the golden logs that are missing or no longer agree]' \
        '*--strict[fail on any warning]' \
        '*--vary=[a test case for each of A,B,C or FROM\:TO\:STEP, as in batch; repeatable]:PATH=VALUES: ' \
        '*--junit=[also write the verdicts as JUnit XML]:FILE:_files' \
        '*--tap[print the verdicts as TAP]' \
        '*'{-j+,--jobs=}'[test N cases at a time (default\: one for each CPU)]:N: ' \
        '*--set=[set any value, as in gravity=\[0,-1.6\] or bodies.ball.mass=2; repeatable]:PATH=JSON: ' \
        '*--frames=[run N frames]:N: ' \
        '*--duration=[run for the time T, rounded up to whole frames]:T: ' \
        '*--dt=[make each frame last T]:T: ' \
        '*--fps=[make each frame last 1/N]:N: ' \
        '*'{-q,--quiet}'[show no progress bar and no warnings]' \
        '*'{-h,--help}'[show this help]' \
        '*--version[show the version]'
    ;;
diff)
    _arguments -s -S '*:file:_files' \
        '*--tolerance=[allow numbers, or one field, to differ by X; repeatable]:\[FIELD=\]X: ' \
        '*--relative=[allow X times the value in LOG_A (with neither option, both are 1e-9)]:X: ' \
        '*--ignore=[leave out a column such as nx, or a vector such as normal; repeatable]:FIELD: ' \
        '*--events=[only these kinds of contact (default\: all)]:LIST:_values -s , list hit enter exit overlap rest release press jam taut break all none' \
        '*--body=[only records that involve a matching id; repeatable]:GLOB: ' \
        '*--from=[only records from the time T on]:T: ' \
        '*--until=[only records up to the time T]:T: ' \
        '*--list[print every difference]' \
        '*--strict[fail if no record was compared]' \
        '*'{-f+,--format=}'[how to report (default\: text)]:text|json:_values choice text json' \
        '*'{-q,--quiet}'[show no progress bar and no warnings]' \
        '*'{-h,--help}'[show this help]' \
        '*--version[show the version]'
    ;;
batch)
    _arguments -s -S '*:file:_files' \
        '*--vary=[a list A,B,C or a range FROM\:TO\:STEP for a path as in --set; repeatable, for every combination]:PATH=VALUES: ' \
        '*--cases=[a run for each row of a CSV file; a column is a path, or a label if it starts with #]:FILE:_files' \
        '*--measure=[add columns for contacts or bodies, chosen as in `expect`, or for a total; repeatable]:NAME=JSON: ' \
        '*'{-j+,--jobs=}'[runs at a time (default\: the usable CPUs); never changes the table]:N: ' \
        '*--shard=[only every Nth run, from the Kth]:K/N: ' \
        '*--dry-run[list the runs and stop]' \
        '*'{-o+,--output=}'[write the table here; the extension picks its format]:FILE:_files' \
        '*'{-f+,--format=}'[csv (default), json or jsonl]:FORMAT: ' \
        '*--out-dir=[also keep each run'\''s log, as DIR/run-000001.json and so on]:DIR:_files' \
        '*--log-format=[of those logs (default\: as --format if that is given, else json)]:FORMAT: ' \
        '*--resume[skip the runs that finished in DIR with the same input]' \
        '*--set=[set any value, as in gravity=\[0,-1.6\] or bodies.ball.mass=2; repeatable]:PATH=JSON: ' \
        '*--frames=[run N frames]:N: ' \
        '*--duration=[run for the time T, rounded up to whole frames]:T: ' \
        '*--dt=[make each frame last T]:T: ' \
        '*--fps=[make each frame last 1/N]:N: ' \
        '*--log=[any of contacts (default), states, totals and bodies; or all or none]:LIST:_values -s , list contacts states totals bodies all none' \
        '*--events=[any of hit, enter, exit, overlap, rest, release, press, jam, taut and break; or all (default\: all but press)]:LIST:_values -s , list hit enter exit overlap rest release press jam taut break all none' \
        '*--with=[more fields\: friction in contacts, unwrapped in states, pressure in totals]:LIST: ' \
        '*--body=[only records that involve a matching id, which is written as `a`; repeatable]:GLOB: ' \
        '*--every=[states and totals at frame 0, every Nth frame and the last; or at the last alone]:N|last:_values choice last' \
        '*--skip-empty[leave out frames with nothing to report]' \
        '*--precision=[at most N significant digits (default\: as many as read back exactly)]:N: ' \
        '*'{-q,--quiet}'[show no progress bar and no warnings]' \
        '*'{-h,--help}'[show this help]' \
        '*--version[show the version]'
    ;;
render)
    _arguments -s -S '*:file:_files' \
        '*'{-o+,--output=}'[a picture if it ends in .svg, a replay if it ends in .html]:FILE:_files' \
        '*'{-f+,--format=}'[default\: by the extension; without -o, to standard output]:svg|html:_values choice svg html' \
        '*--threads=[use at most N threads (default\: the usable CPUs); the output stays the same]:N: ' \
        '*--plane=[the plane on which to show a 3D scene (default\: xy)]:xy|xz|yz:_values choice xy xz yz' \
        '*--y-down[let the upright axis point down (default\: if gravity is along it)]' \
        '*--trails=[draw the paths of these bodies and mark their hits; repeatable (default\: all, or a few of a crowd)]:GLOB: ' \
        '*--frame=[the frame that a picture shows (default\: the last) or a replay opens at (default\: 0)]:N: ' \
        '*--every=[in a picture, leave a ghost of each trailed body every N frames; in a replay, keep only every Nth frame]:N: ' \
        '*--set=[set any value, as in gravity=\[0,-1.6\] or bodies.ball.mass=2; repeatable]:PATH=JSON: ' \
        '*--frames=[run N frames]:N: ' \
        '*--duration=[run for the time T, rounded up to whole frames]:T: ' \
        '*--dt=[make each frame last T]:T: ' \
        '*--fps=[make each frame last 1/N]:N: ' \
        '*'{-q,--quiet}'[show no progress bar and no warnings]' \
        '*'{-h,--help}'[show this help]' \
        '*--version[show the version]'
    ;;
*)
    _arguments -s -S '*:file:_files' \
        '*'{-o+,--output=}'[write here, in the format of the extension, and not to standard output; KIND=FILE gives one kind of record its own file; repeatable]:FILE:_files' \
        '*'{-f+,--format=}'[default\: by the extension, else json]:json|jsonl|csv|xyz:_values choice json jsonl csv xyz' \
        '*--save=[write the final state as a scenario]:FILE:_files' \
        '*--log=[any of contacts (default), states, totals and bodies; or all or none]:LIST:_values -s , list contacts states totals bodies all none' \
        '*--events=[any of hit, enter, exit, overlap, rest, release, press, jam, taut and break; or all (default\: all but press)]:LIST:_values -s , list hit enter exit overlap rest release press jam taut break all none' \
        '*--with=[more fields\: friction in contacts, unwrapped in states, pressure in totals]:LIST: ' \
        '*--body=[only records that involve a matching id, which is written as `a`; repeatable]:GLOB: ' \
        '*--every=[states and totals at frame 0, every Nth frame and the last; or at the last alone]:N|last:_values choice last' \
        '*--skip-empty[leave out frames with nothing to report]' \
        '*--precision=[at most N significant digits (default\: as many as read back exactly)]:N: ' \
        '*--set=[set any value, as in gravity=\[0,-1.6\] or bodies.ball.mass=2; repeatable]:PATH=JSON: ' \
        '*--frames=[run N frames]:N: ' \
        '*--duration=[run for the time T, rounded up to whole frames]:T: ' \
        '*--dt=[make each frame last T]:T: ' \
        '*--fps=[make each frame last 1/N]:N: ' \
        '*--checkpoint=[write the whole state here at the end, and when interrupted]:FILE:_files' \
        '*--checkpoint-every=[and every N frames]:N: ' \
        '*--resume=[go on exactly from this checkpoint of the same scenario, and with the same -o files]:FILE:_files' \
        '*--threads=[use at most N threads (default\: the usable CPUs); the output stays the same]:N: ' \
        '*--broad-phase=[how moving bodies find their neighbours (default\: auto); the output stays the same]:auto|grid|tree:_values choice auto grid tree' \
        '*--stats[report each phase'\''s time and work, and the pairs that each check let through, on standard error]' \
        '*'{-q,--quiet}'[show no progress bar and no warnings]' \
        '*'{-h,--help}'[show this help]' \
        '*--version[show the version]'
    ;;
esac
