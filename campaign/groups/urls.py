from django.urls import include, path

from campaign.groups.views import accounts, campaigns, invitations, joining, members

in_campaign = [
    path("rename/", campaigns.rename, name="rename-campaign"),
    path("dice-habit/", members.dice_habit, name="dice-habit"),
    path("members/", members.members, name="members"),
    path("members/stream/", members.stream, name="members-stream"),
    path("members/<slug:member>/role/", members.role, name="member-role"),
    path("members/<slug:member>/away/", members.away, name="member-away"),
    path("members/<slug:member>/remove/", members.remove, name="member-remove"),
    path("members/<slug:member>/invite/", invitations.invite_to_seat, name="member-invite"),
    path("invitations/", invitations.invite, name="invite"),
    path("invitations/<slug:invitation>/", invitations.show, name="invitation"),
    path("invitations/<slug:invitation>/stream/", invitations.stream, name="invitation-stream"),
    path("invitations/<slug:invitation>/revoke/", invitations.revoke, name="invitation-revoke"),
]

urlpatterns = [
    path("", campaigns.campaigns, name="campaigns"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("first-account/<slug:token>/", accounts.first_account, name="first-account"),
    path("password/", accounts.change_password, name="change-password"),
    path("password/<slug:uidb64>/<slug:token>/", accounts.ResetPassword.as_view(), name="reset-password"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("campaigns/<slug:campaign>/", include(in_campaign)),
]
