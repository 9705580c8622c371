nodal.conf(5)

# NAME

nodal.conf - nodal's settings

# DESCRIPTION

nodal reads _/etc/nodal/nodal.conf_, or the file that *--config* names, when it
starts and whenever the file is saved. Every key has a default, so the file holds
only what differs:

```
[display]
# The screen stands on its side.
rotate = 90

[show]
play = atlas, sand
dwell = 2m
```

*nodal check* reports up to 20 mistakes, each with its line and what would be
valid. A file with a mistake never takes effect, even in part. A running nodal
keeps its settings, and one that is starting takes the last good file, which the
service keeps in _/var/lib/nodal_, or else the defaults. *nodal ctl status* says
why.

For 20 s after a screen first appears, nodal lists on it what needs putting right:
bad lines, a missing folder or logo, timetables that wait for the time, and each
line of the files in _/run/nodal-notices_. Writing to one of those brings the list
back. It shows 8 lines of up to 240 bytes, and counts the rest.

# SYNTAX

The file is UTF-8 text of at most 1 MiB, with lines of any length and any line
ending. Each line is a *[section]*, a *key = value*, a comment or blank. A
comment starts with *#* or *;* and needs a line of its own.

Letter case, indentation and quotes around a value make no difference. When a
key is given twice, the later value counts and nodal warns.

Switches
	*yes*, *on*, *true* or *1*; *no*, *off*, *false* or *0*.

Whole numbers
	*100000*, *100,000* or *100 000*. *100.000* is refused, as it could mean
	either a hundred or a hundred thousand.

Percentages
	*40%* or *40*.

Times
	A number and a unit, or several from large to small: *90s*, *1.5m*, *1,5m*,
	*2 min*, *1h 30m*. The units are *ms*, *s*, *m*, *h* and *d*, or their
	words. A number with no unit is refused, and so is *1,500s*.

Lists
	Up to 64 names, with commas or spaces between them.

Text and paths
	Up to 1000 bytes, taken as typed. A relative path starts from the folder
	that holds the file.

# ITEMS

An item is what *show.play* lists: a scene, or a section of your own that names
one with *scene*. There can be 64 of those, with names of up to 63 bytes. An
item starts from its scene's section, and may also have its own value of each
key that is marked so below.

```
[show]
play = breakfast, sand

[breakfast]
scene = slides
folder = menus/breakfast
when = Mon-Fri 7am-11am, weekends 8am-1pm
```

# TIMETABLES

A timetable is *always*, *never*, or up to 16 rules. A rule has weekdays, dates
or times, up to 12 ranges of each, and holds when all of its parts do.

Weekdays
	*Mon-Fri*, *Sat, Sun*, *weekdays*, *every day*.

Times
	*07:00-11:00*, *7am-2:30pm*, *18:00-24:00*. A range covers its start but not
	its end. One that passes midnight, as *Sat 22:00-02:00*, belongs to the day
	on which it starts. *9-5* is refused, as it could mean either 5.

Dates
	*2027-12-01 to 2027-12-24*, *until 2027-03-01*; every year: *Dec 1-24*,
	*Nov-Feb*. Both ends count. *01/02/2027* is refused.

A semicolon separates rules, and so does a comma where that is clear. Times are
those on the wall, so they follow daylight saving.

Most Pis have no clock chip, and start with a stale time. nodal trusts the time
once a time server has set it, a clock chip agrees with it, or someone has set
it while nodal ran. Until then the screen stays on, only items with no timetable
play, and no clock is drawn. *show.trust_clock* overrides this.

# KEYS
