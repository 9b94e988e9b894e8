"""The life of a table, with no Discord.

`lobby`, `play`, `endings` and `clock` hold pure transitions from one `TableState` to the next.
`service.Tables` is the one way in: it runs a transition under the table's lock and commits it.
"""
