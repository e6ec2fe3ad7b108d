from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    """Draws ``{{ form }}`` and ``{{ field.as_field_group }}`` in the site's own hand."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
