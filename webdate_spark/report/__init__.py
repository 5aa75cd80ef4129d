"""What people read: the report on an output folder, the survey and the page that explains a date."""
