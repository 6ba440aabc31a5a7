"""collsim-plot: logs in, a figure out.

    reading → log → chart (paths, scenery) and maxwell → panels → figure

`command` has the options, and `report` holds what the user is told. Only `panels` and `figure` use
matplotlib, and they import it late, so that `command` can first find a Python that has it.
"""
